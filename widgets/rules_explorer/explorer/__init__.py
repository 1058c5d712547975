"""The explorer that all games share."""
