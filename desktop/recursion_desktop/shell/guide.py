"""The guide, read from the pages that ship with the app."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextBlockFormat, QTextCursor, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from recursion_desktop.widgets.controls import Button
from recursion_desktop.widgets.look import look
from recursion_desktop.widgets.row import ControlRow
from recursion_resources import DOCS


class Guide(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Guide")
        self.pages = QTextBrowser(openLinks=False)
        self.pages.setAccessibleName("Guide")
        self.pages.anchorClicked.connect(self._follow_link)
        self.pages.sourceChanged.connect(self._typeset)
        back, start = Button("◀ Back", self.pages.backward), Button("Contents", self.pages.home)
        column = QVBoxLayout(self)
        column.addWidget(ControlRow(back, start))
        column.addWidget(self.pages)
        self.resize(min(parent.width(), look().px(900)), round(parent.height() * 0.9))
        self.pages.setSource(QUrl.fromLocalFile(DOCS / "guide.md"))

    def _follow_link(self, link: QUrl) -> None:
        url = self.pages.source().resolved(link)
        if url.isLocalFile():
            self.pages.setSource(url)
        else:
            QDesktopServices.openUrl(url)

    def _typeset(self) -> None:
        """Qt's Markdown has cramped tables, and no anchors for links to a heading."""
        document = self.pages.document()
        document.setDocumentMargin(look().px(18))
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(look().px(6))
                style.setBorder(0)
                style.setTopMargin(look().px(8))
                style.setBottomMargin(look().px(12))
                table.setFormat(style)
        block, wanted = document.begin(), self.pages.source().fragment()
        while block.isValid():
            if block.blockFormat().headingLevel():
                spacing = QTextBlockFormat()
                spacing.setTopMargin(look().px(18))
                spacing.setBottomMargin(look().px(8))
                QTextCursor(block).mergeBlockFormat(spacing)
                if _anchor(block.text()) == wanted:
                    top = document.documentLayout().blockBoundingRect(block).top()
                    self.pages.verticalScrollBar().setValue(round(top))
            block = block.next()


def _anchor(heading: str) -> str:
    return "".join(c for c in heading.lower() if c.isalnum() or c in " -").replace(" ", "-")
