"""Writing a file so that a crash, a cancel or a full disk leaves the old one whole."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from recursion_core.errors import InputError

_HELD_OPEN = (5, 32, 33)  # Windows: access denied, a sharing violation, a lock violation.


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It becomes `path` only if the block ends normally.

    A draft is named after its writer, so that a later save can tell when that has been killed.
    """
    from socket import gethostname  # It would slow the launch.

    target = path.resolve()
    machine = f".recursion-lab-{zlib.crc32(os.fsencode(gethostname())):08x}"
    draft = target.with_name(f"{machine}-{os.getpid()}-{os.urandom(4).hex()}.part{target.suffix}")
    _remove_abandoned_drafts(target.parent, machine)
    try:
        if target.exists() and not os.access(target, os.W_OK):  # A rename would not mind.
            raise PermissionError("it is read-only")
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} could not be written: {_cause(error, target)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError, target: Path) -> str:
    """Of a file that is open, Windows may say no more than "Access is denied"."""
    in_replacing = error.filename2 is not None and target.is_file()
    if in_replacing and getattr(error, "winerror", None) in _HELD_OPEN:
        return "it seems to be open in another program, so close it there or choose another name"
    return error.strerror or str(error)


def save_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def _remove_abandoned_drafts(folder: Path, machine: str) -> None:
    """Only this machine's: on a shared drive, another's writer may be alive."""
    pattern = re.compile(re.escape(machine) + r"-([0-9]{1,9})-[0-9a-f]{8}\.part(\.[^.]*)?")
    with suppress(OSError):  # Tidying must never stop a save.
        for file in folder.glob(machine + "-*"):
            if (ours := pattern.fullmatch(file.name)) and not _is_running(int(ours[1])):
                with suppress(OSError):
                    file.unlink()


def _is_running(process: int) -> bool:
    import psutil  # Seldom needed, and it would slow the launch.

    return bool(psutil.pid_exists(process))
