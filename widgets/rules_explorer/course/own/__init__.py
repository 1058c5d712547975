"""A teacher's own lesson: its file, its editor, and the page on which students open it."""
