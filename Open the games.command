#!/bin/sh
# On a Mac, a double click on this file opens the games and the course.
exec python3 "$(dirname "$0")/start.py" app "$@"
