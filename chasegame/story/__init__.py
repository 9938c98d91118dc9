"""From events to sentences. The sentences themselves are in `content/narration`."""
