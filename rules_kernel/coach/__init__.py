"""The coach: what each move is worth, and how much of a result was luck. See docs/coach.md."""
