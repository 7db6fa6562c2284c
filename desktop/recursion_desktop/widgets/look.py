"""How the whole app looks just now, and the style sheet that follows from it."""

from msgspec import Struct
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from recursion_desktop.drawing.text import font
from recursion_desktop.drawing.theme import MONO, SANS, THEMES, Theme, load_fonts

_CONTROLS_WIDTH = 1000  # What the row of tabs needs at the ordinary size.


class Look(Struct, frozen=True):
    theme: Theme = THEMES["light"]
    scale: float = 1.0  # Of all text. Painted widgets scale their whole canvas by it.
    motion: bool = True
    window_width: int = 10_000

    def px(self, length: float) -> int:
        """For controls, which grow with the text only while they leave room for the stage."""
        fitting = max(0.875, self.window_width // (_CONTROLS_WIDTH // 8) / 8)
        return round(length * min(self.scale, fitting))


_current = Look()


def look() -> Look:
    return _current


def apply_look(new: Look, window: QWidget) -> None:
    """Each widget in the window gets a StyleChange event, and is laid out and painted again."""
    global _current
    _current = new
    sheet = _style_sheet(new)
    if sheet != window.styleSheet():
        load_fonts()
        window.setStyleSheet("")  # Replacing one sheet with another takes Qt much longer.
        QApplication.setFont(font(15))
        QApplication.setPalette(_palette(new.theme))
        window.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(theme.card, theme.window)
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.HighlightedText, role.ToolTipBase), theme.card),
        ((role.Highlight, role.Link, role.Accent), theme.active),
        ((role.PlaceholderText,), theme.finished),
    ):
        for each in roles:
            palette.setColor(each, colour)
    return palette


def _style_sheet(look: Look) -> str:
    theme, px = look.theme, look.px
    card, border, line = theme.card.name(), theme.border.name(), theme.line.name()
    text, finished, active = theme.text.name(), theme.finished.name(), theme.active.name()
    wash = theme.tint(theme.active).name()
    return f"""
    * {{ font-family: "{SANS}"; font-size: {px(15)}px; }}
    QPushButton, QLineEdit, QPlainTextEdit, QListView {{
        background: {card}; color: {text};
        border: 1px solid {border}; border-radius: {px(6)}px; }}
    QPushButton, QLineEdit {{ padding: 0 {px(10)}px; min-height: {px(32)}px; }}
    QPlainTextEdit, QListView {{ padding: {px(4)}px; }}
    QPlainTextEdit[code="true"] {{ font-family: "{MONO}"; font-size: {round(15 * look.scale)}px; }}
    QPushButton:hover {{ border-color: {line}; }}
    QPushButton:pressed, QPushButton:checked {{ background: {wash}; border-color: {active}; }}
    QPushButton:checked {{ color: {active}; }}
    QPushButton:disabled {{ color: {line}; background: transparent; }}
    QPushButton[opens="true"] {{ padding: 0 {px(26)}px 0 {px(10)}px; text-align: left; }}
    QPushButton[quiet="true"] {{
        color: {finished}; font-size: {px(12)}px; min-height: {px(20)}px; }}
    QPushButton[round="true"] {{ min-height: {px(42)}px; }}
    QPushButton[primary="true"] {{
        background: {active}; color: {card}; border-color: {active};
        font-weight: 600; padding: 0 {px(18)}px; }}
    QPushButton:focus, QLineEdit:focus, QPlainTextEdit:focus, QListView:focus {{
        border: 2px solid {active}; }}
    QPushButton[primary="true"]:disabled {{ background: {border}; border-color: {border}; }}
    QPushButton[primary="true"]:focus {{ border-color: {text}; }}
    QListView::item {{ padding: {px(4)}px; border-radius: {px(4)}px; }}
    QListView::item:selected {{ background: {wash}; color: {text}; }}
    QMenuBar, #top {{ background: {card}; }}
    #top {{ border-bottom: 1px solid {border}; }}
    QMenuBar {{ color: {finished}; font-size: {px(13)}px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {wash}; color: {text}; }}
    QMenu {{ background: {card}; color: {text}; border: 1px solid {line}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(5)}px {px(24)}px {px(5)}px {px(10)}px; }}
    QMenu::item:disabled {{ color: {line}; }}
    QMenu::separator {{ height: 1px; background: {border}; margin: {px(4)}px; }}
    QTabBar::tab {{
        background: transparent; color: {finished}; font-size: {px(16)}px;
        padding: {px(9)}px {px(10)}px; margin: 0 {px(4)}px;
        border-bottom: {px(4)}px solid transparent; }}
    QTabBar::tab:hover {{ color: {text}; }}
    QTabBar::tab:selected {{ color: {active}; border-bottom-color: {active}; }}
    QSlider {{ min-height: {px(26)}px; }}
    QSlider::groove {{ height: {2 * px(3)}px; background: {border}; border-radius: {px(3)}px; }}
    QSlider::sub-page {{ background: {active}; border-radius: {px(3)}px; }}
    QSlider::handle {{
        background: {card}; border: {px(3)}px solid {active}; width: {2 * px(7)}px;
        margin: -{px(7)}px 0; border-radius: {px(7) + px(3)}px; }}
    QSlider::handle:focus {{ background: {active}; border-color: {text}; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(10)}px; }}
    QScrollBar:horizontal {{ height: {px(10)}px; }}
    QScrollBar::handle {{
        background: {line}; border-radius: {px(3)}px; margin: {px(2)}px;
        min-width: {px(6)}px; min-height: {px(6)}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; }}
    QLabel[secondary="true"] {{ color: {finished}; }}
    QLabel[error="true"] {{ color: {theme.conflict.name()}; font-weight: 600; }}
    #busy {{ background: {card}; border: 2px solid {active}; border-radius: {px(10)}px; }}
    QProgressBar {{
        background: {border}; border: none; border-radius: {px(3)}px; max-height: {2 * px(3)}px; }}
    QProgressBar::chunk {{ background: {active}; border-radius: {px(3)}px; }}
    """
