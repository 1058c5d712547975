"""A live class: one process on the teacher's laptop serves every phone in the room."""
