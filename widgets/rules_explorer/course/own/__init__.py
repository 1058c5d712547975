"""A teacher's own lesson: its file, and the drafts that she keeps. No widgets."""
