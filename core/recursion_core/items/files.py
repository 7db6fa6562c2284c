"""A file of items, and what only the file can say about how they were read."""

from pathlib import Path

from recursion_core.text_files import decode_file

_LONGEST_HEADINGS = 2000  # Characters.


def read_item_file(path: Path) -> tuple[str, str]:
    """Its text, and a note that is empty unless something was a guess."""
    decoded = decode_file(path)
    text, notes = decoded.text, [decoded.note(path.name)]
    if path.suffix.lower() in (".csv", ".tsv") and _could_be_headings(text):
        notes.append(f"{path.name} has only one row, so it was read as items, not as headings.")
    return text, " ".join(notes).strip()


def _could_be_headings(text: str) -> bool:
    row = text.strip(' \t\n,;"')
    return len(row) <= _LONGEST_HEADINGS and "\n" not in row and row[:1].isalpha()
