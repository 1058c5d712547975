"""Writing a game: registering it, the words that it gets for nothing, and checking it."""
