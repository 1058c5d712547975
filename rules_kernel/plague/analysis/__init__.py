"""The counting behind the odds, and behind a sample of the hidden hands."""
