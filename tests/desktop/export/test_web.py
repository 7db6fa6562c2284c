import gzip
import re
from base64 import b64decode
from html import escape
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageFilter

from browser import CHROMIUM, Browser
from exporting import pages
from recursion_core.lessons.files import write_lesson
from recursion_core.lessons.lesson import Lesson, OwnQuestion, Slide, View
from recursion_core.progress import Progress
from recursion_core.tracing import Scene
from recursion_desktop.commands import main
from recursion_desktop.drawing.theme import THEMES
from recursion_desktop.export.painting import page_image, to_pillow

TITLE = "</script><!-- $title <b>Łódź</b>"
SECRET = "They always get this wrong."
LESSON = Lesson(
    TITLE,
    (
        Slide(heading="The cost", text="`</svg><img src=x>` $T(n) = 2T(n/2) + n$", notes=SECRET),
        Slide(heading="Calls", question=OwnQuestion("How many?", ("16", "31"), 2, "A full tree.")),
        Slide(question=OwnQuestion("What is 2 − 5?", (), "−3")),
        Slide((Scene("binary-search"),), "Searching", SECRET, View(predict=True)),
        Slide((Scene("mergesort", {"items": "</script>, c, b, a"}),), "Sorting"),
    ),
)
PHONE = {"size": (390, 750), "phone": True}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    write_lesson(folder / "a.lesson.json", LESSON)
    assert main(["export", str(folder / "a.lesson.json"), "--to", str(folder / "a.html")]) == 0
    return folder / "a.html"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH, or this system cannot hand it a pipe")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def play(browser, file):
    def start(link="", **screen):
        browser.open(file.as_uri() + link, **screen)
        browser.wait_for("document.querySelector('svg')")
        return browser

    yield start
    assert not browser.errors


def reaches(browser, link):
    browser.wait_for(f"link.hash == '{link}'")


def test_notes_stay_out_and_the_fonts_go_in(file):
    html = file.read_text(encoding="utf-8")
    packed = re.findall(r'application/gzip"[^>]*>([^<]*)', html)
    unpacked = "".join(gzip.decompress(b64decode(each)).decode() for each in packed)
    assert "A full tree." in unpacked
    assert SECRET not in html + unpacked
    fonts = [TTFont(BytesIO(b64decode(each))) for each in re.findall(r"woff;base64,([^)]*)", html)]
    assert len(fonts) == 4
    assert all(ord("Ł") in font.getBestCmap() for font in fonts)
    assert not any(ord("Ж") in font.getBestCmap() for font in fonts)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_every_step_plays_and_nothing_is_loaded(play, file, screen):
    browser, expected = play(**screen), list(pages(LESSON, Progress()))
    assert len(expected) > 40  # More than one batch.
    assert browser.value("document.title") == TITLE
    for number, page in enumerate(expected, 1):
        browser.wait_for(f"link.textContent == '{number} / {len(expected)}'")
        if page.content:
            assert browser.text("#description") == page.content.description
        else:
            scene, now, caption = next(page.sides())
            assert browser.text("#caption") == caption.text
            assert browser.text("#description") == scene.stage.describe(now)
        assert browser.value("page.scrollWidth <= innerWidth && !document.querySelector('img, b')")
        browser.press("ArrowRight")
    assert "</script>" in browser.text("#stages")
    asked_for = {each["request"]["url"] for each in browser.happened("Network.requestWillBeSent")}
    assert {url for url in asked_for if not url.startswith("data:")} == {file.as_uri()}


def test_a_step_looks_as_it_does_in_the_app(play):
    browser, page = play("#5.9"), list(pages(LESSON, Progress()))
    page = page[int(browser.text("#link").split()[0]) - 1]
    browser.resize((1280, 720 + browser.value("bar.offsetHeight + quiz.offsetHeight")), False)
    browser.value("document.fonts.ready.then(() => 0)")
    seen = Image.open(BytesIO(browser.screenshot())).convert("RGB").crop((0, 0, 1280, 720))
    drawn, blur = to_pillow(page_image(page, THEMES["light"], 1)), ImageFilter.BoxBlur(3)
    difference = ImageChops.difference(seen.filter(blur), drawn.filter(blur)).convert("L")
    assert difference.getextrema()[1] < 50


def test_a_screen_reader_is_given_the_caption_and_the_stage(play):
    browser = play("#5.4")
    nodes = browser.send("Accessibility.getFullAXTree")["nodes"]
    names = {node["name"]["value"] for node in nodes if not node["ignored"] and "name" in node}
    assert {browser.text("#caption"), browser.text("#description"), "Sorting", "Step"} <= names
    assert "CODE" not in names  # The picture's own labels would be noise.


def test_questions_are_answered_before_the_reveal_and_the_first_answer_counts(play):
    browser = play("#2")
    assert "full tree" not in browser.text("#page")
    browser.click(".spot[data-choice='0']")
    reaches(browser, "#2.2")
    assert (browser.text("#mark"), browser.text("#score")[:8]) == ("✗ You said “16”", "Score 0/")
    assert "full tree" in browser.text("#stages")
    browser.click("#back")
    reaches(browser, "#2.1")
    browser.press("b")
    reaches(browser, "#2.2")
    assert (browser.text("#mark"), browser.text("#score")[:8]) == ("✓ Right", "Score 0/")

    browser.press("ArrowDown")
    reaches(browser, "#3.1")
    browser.click("#typed")
    browser.send("Input.insertText", text=" -3")
    browser.press("Enter")
    reaches(browser, "#3.2")
    assert browser.text("#score").startswith("Score 1/")

    browser.click("#score")
    browser.click("#questions li:nth-child(3) a")
    browser.wait_for("choices.children.length")
    middle = browser.value("[...choices.children].findIndex((b) => b.textContent == 'a[7] = 19')")
    browser.click(f".spot[data-choice='{middle}']")
    browser.wait_for("mark.textContent == '✓ Right' && location.hash == link.hash")
    browser.value("window.isOld = true")
    browser.send("Page.reload")
    browser.wait_for("!window.isOld && document.querySelector('svg')")
    assert browser.text("#mark") == "✓ Right"
    browser.click("#score")
    assert browser.text("#total") == "2 of 5 right"
    browser.click("#forget")
    assert browser.text("#total") == "0 of 5 right"


def test_a_typed_answer_in_other_words_can_be_claimed(play):
    browser = play("#3")
    browser.click("#typed")
    browser.send("Input.insertText", text="minus three")
    browser.click("#check")
    reaches(browser, "#3.2")
    assert browser.text("#score") == "Score 0/5"
    browser.click("#claim")
    assert browser.text("#score") == "Score 1/5"


def test_swipes_the_scrubber_the_contents_and_turning_the_phone(play):
    browser = play("#5.3", **PHONE)
    browser.swipe((300, 200), (100, 210))
    reaches(browser, "#5.4")
    browser.swipe((100, 200), (300, 190))
    reaches(browser, "#5.3")
    browser.value("location.hash = '#4.2'")
    reaches(browser, "#4.2")
    browser.click("#scrubber", across=0.005)
    reaches(browser, "#1.1")
    browser.click("#open-contents")
    browser.click("#sections li:nth-child(3) a")
    reaches(browser, "#4.1")
    assert browser.text("#heading") == "Searching"
    browser.resize((750, 390), phone=True)
    browser.wait_for("stages.firstChild.viewBox.baseVal.width == 1280")


@pytest.mark.parametrize("link", ["#0", "#99.1", "#x", "#1.0"])
def test_a_link_to_nowhere_opens_the_start(play, link):
    reaches(play(link), "#1.1")


def test_it_plays_in_a_sandboxed_frame(browser, file):
    """Such a frame has no storage and no address. Being closed to us, it reports by messages."""
    probe = (
        "<script>setInterval(() => parent.postMessage(link.textContent + mark.textContent, '*'), "
        "20)</script>"
    )
    inner = re.sub(r"script-src '[^']*'", "script-src 'unsafe-inline'", file.read_text("utf-8"))
    site = file.with_name("site.html")
    site.write_text(
        '<meta charset="utf-8"><script>var said = ""; onmessage = (m) => said = m.data</script>'
        '<iframe sandbox="allow-scripts" width="900" height="600" '
        f'srcdoc="{escape(inner + probe)}"></iframe>',
        encoding="utf-8",
    )
    browser.open(site.as_uri())
    browser.wait_for("window.said?.startsWith('1 /')")
    browser.click("iframe")
    for key, place in (("ArrowDown", "3 /"), ("2", "4 /")):
        browser.press(key)
        browser.wait_for(f"said.startsWith('{place}')")
    assert browser.value("said").endswith("✓ Right")
