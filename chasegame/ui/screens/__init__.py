"""The terminal, plain and JSON screens. Only these import rich and prompt_toolkit, and only when needed."""
