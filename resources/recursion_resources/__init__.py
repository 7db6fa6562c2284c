"""Files that ship with the app: lessons, examples, fonts and the icon."""

from pathlib import Path

ROOT = Path(__file__).parent
# A wheel has its own copy of the docs.
DOCS = ROOT / "docs" if (ROOT / "docs").is_dir() else ROOT.parents[1] / "docs"
