"""The workings of the solver, and what the lab simulates."""
