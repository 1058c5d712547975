"""Each game's board, art, lesson and labs. A folder's `__init__` holds its KIT."""
