#!/bin/sh
# On a Mac, a double click on this file starts a live class.
exec python3 "$(dirname "$0")/start.py" class "$@"
