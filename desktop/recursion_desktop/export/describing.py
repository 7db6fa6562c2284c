"""A page in words, for whoever cannot see it."""

from recursion_desktop.pages.page import Page
from recursion_desktop.pages.slides.frame import describe_takeaway


def caption_of(page: Page) -> str:
    """What is said under a demo. A pair has a line for each side."""
    if page.content:
        return ""
    if page.takeaway:
        return describe_takeaway(page.takeaway)
    if verdict := page.verdict:
        return f"{verdict.headline}\n{verdict.detail}"
    return _by_side(page, [side.caption.text for side in page.sides()])


def description_of(page: Page) -> str:
    """What the picture shows."""
    if page.content:
        return page.content.description
    return _by_side(page, [side.scene.stage.describe(side.now) for side in page.sides()])


def counters_of(page: Page) -> str:
    counters = [side.scene.counters(side.now) for side in page.sides()]
    return _by_side(page, counters) if any(counters) else ""


def _by_side(page: Page, texts: list[str]) -> str:
    if not page.is_pair:
        return texts[0]
    named = zip(page.prepared, texts, strict=True)
    return "\n".join(f"{each.recording.title}: {text}" for each, text in named)
