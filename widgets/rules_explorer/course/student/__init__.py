"""What a student works with."""
