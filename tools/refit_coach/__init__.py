"""Fit the coach's evaluations by self-play. docs/coach.md has the method."""
