"""One open page: its visitor, the work that is kept for them, and the scripts in their browser."""
