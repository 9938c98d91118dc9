"""Screens and the prompt. Only this package imports rich and prompt_toolkit, and only for a terminal."""
