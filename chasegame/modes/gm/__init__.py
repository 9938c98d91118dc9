"""Running a chase for a real group, and the sheets that a game master prints."""
