"""The one driver, and its three screens. Only these import rich and prompt_toolkit, and only when needed."""
