"""Classes, students, work and marks, and the files that hold them. No widgets."""
