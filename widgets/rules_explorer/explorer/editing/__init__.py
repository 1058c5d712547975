"""Editing a position on its board: what a game declares, the edit, its tray and its screen."""
