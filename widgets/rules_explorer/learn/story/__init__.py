"""A lab as a story: a few chapters, each with one picture, which add one control at a time."""
