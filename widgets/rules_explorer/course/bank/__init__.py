"""Questions that make themselves: for any numbers, the answer, the working and the mistakes."""
