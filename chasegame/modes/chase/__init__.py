"""A chase in progress: its record, its options, and what typed words mean. No terminal code."""
