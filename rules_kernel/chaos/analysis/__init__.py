"""What the puzzles and the labs work out."""
