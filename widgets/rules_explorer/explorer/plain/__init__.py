"""The board of a game that has no kit of its own."""
