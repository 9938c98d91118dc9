"""`tune`: the knobs that it may turn, its trials of them, and the search."""
