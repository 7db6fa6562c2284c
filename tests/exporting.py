"""A lesson as the exports see it."""

from recursion_desktop.export.pages import presses


def pages(lesson, progress):
    return (press.page for press in presses(lesson, progress))
