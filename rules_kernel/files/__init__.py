"""What is read from people's files, and written for them."""
