"""The experiments and pictures that our lessons and the bank share."""
