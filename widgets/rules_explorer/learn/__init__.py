"""The parts of a lesson: tasks, questions, the rulebook and its summary."""
