"""What the lab works out."""
