"""The errors that users are meant to read."""


class ClassTagError(Exception):
    """Its message is one sentence that names the cause and, where there is one, what to do.

    One that a page may show later is a `Reason`, so that it can be worded in the reader's language.
    """


class Cancelled(ClassTagError):
    """Raised from a progress callback to stop the work that called it."""


class CorruptSnapshot(ClassTagError):
    """The snapshot is missing, damaged or of another format. Whoever meets this has it rebuilt."""
