"""The one error that is meant for users."""


class Problem(Exception):
    """Its message is a sentence or two that names the cause and, if there is one, the fix."""
