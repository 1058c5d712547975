"""The pictures of one experiment: their cells, how those are marked, and how they are drawn."""
