"""The faults that are the user's to mend. They are shown as a message, never as a traceback."""


class Refused(Exception):
    """A file or request that cannot be used. The message names the cause and the fix."""

    status = 1


class Misuse(Refused):
    """A command line that asks for something that does not exist."""

    status = 2
