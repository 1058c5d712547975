"""A card for each kind of question. Every module here is loaded, and registers its own."""
