"""What the teacher, the projector and the students see."""
