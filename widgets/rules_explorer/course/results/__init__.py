"""Reading, pooling and marking what a class hands in. There are no widgets here."""
