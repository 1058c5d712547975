"""Probability that belongs to no one game: exact chances, intervals and contests."""
