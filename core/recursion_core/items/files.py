"""What only a file can say about how its items were read."""

from pathlib import Path

from recursion_core.text_files import Decoded

_LONGEST_HEADINGS = 2000  # Characters.


def file_note(path: Path, decoded: Decoded) -> str:
    """Empty unless something was a guess."""
    notes = [decoded.note(path.name)]
    is_table = decoded.sheet or path.suffix.lower() in (".csv", ".tsv")
    if is_table and _could_be_headings(decoded.text):
        notes.append(f"{path.name} has only one row, so it was read as items, not as headings.")
    return " ".join(notes).strip()


def _could_be_headings(text: str) -> bool:
    row = text.strip(' \t\n,;"')
    return len(row) <= _LONGEST_HEADINGS and "\n" not in row and row[:1].isalpha()
