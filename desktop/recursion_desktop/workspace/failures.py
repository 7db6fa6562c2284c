"""An error as one line for the window. What is not the input's fault is logged too."""

from contextlib import suppress

from recursion_core.errors import InputError
from recursion_desktop.workspace.settings import data_folder

_LOG_BYTES = 500_000


def describe_failure(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
    return f"Something went wrong ({cause}); the details are in {_log(error)}."


def _log(error: BaseException) -> str:
    import logging  # Rarely needed, and slow to import.
    from logging.handlers import RotatingFileHandler

    path, logger = data_folder() / "log.txt", logging.getLogger("recursion_lab")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(path, "a", _LOG_BYTES, 1, "utf-8", errors="backslashreplace")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(file)
    logger.error("Unexpected error", exc_info=error)
    if not logger.handlers:
        return "the terminal"
    logger.handlers.pop().close()
    return str(path)
