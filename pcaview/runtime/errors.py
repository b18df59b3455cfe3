"""The one error that is meant for users."""


class UserError(Exception):
    """Its message is a sentence or two that names the cause and, if there is one, the fix."""


def explain(error: BaseException) -> str:
    """Any error as a sentence."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or use fewer columns."
    return f"An unexpected error occurred ({type(error).__name__}: {error})."
