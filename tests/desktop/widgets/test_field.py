from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from driving import type_into
from recursion_desktop.widgets.field import MOST_SHOWN, Field


def test_a_text_too_long_to_show_is_used_whole_and_replaced_by_typing():
    heard, long = [], "é" * (MOST_SHOWN + 1)
    field = Field("Items", heard.append)
    type_into(field, long)
    assert heard == [long] == [field.text()]
    assert not QLineEdit.text(field)
    assert field.placeholderText() == "50,001 characters; type to replace"
    QTest.keyClicks(field, "5")
    assert (field.text(), field.placeholderText()) == ("5", "Items")
    field.show_text(long)
    assert (field.text(), QLineEdit.text(field)) == (long, "")
    field.setPlaceholderText("Items")
    assert "50,001" in field.placeholderText()
    QTest.keyClick(field, Qt.Key.Key_Backspace)
    assert (field.text(), field.placeholderText()) == ("", "Items")
