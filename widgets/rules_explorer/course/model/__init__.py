"""What a lesson is: its sections, the kinds of question, and their marking. No widgets."""
