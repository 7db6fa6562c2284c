"""Files that ship with the app: lessons, examples, fonts and the icon."""

from pathlib import Path

ROOT = Path(__file__).parent
