"""What the betting lab, the course and the hardest of the odds work out."""
