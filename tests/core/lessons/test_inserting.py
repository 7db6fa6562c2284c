import io

import pytest
from PIL import Image
from pypdf import PdfWriter

from recursion_core.errors import InputError
from recursion_core.lessons.inserting import slides_from
from recursion_core.progress import Progress

DECK = """---
marp: true
title: Sorting
---
# One
Words
---
## Two

<!-- Ask first.
---
Then wait. -->
```yaml
---
<!-- code -->
```

---

![A tree](my%20tree.png) ![](https://example.org/a.png) ![](lost.png)

---
"""


def slides(path):
    return slides_from(path, Progress()).slides


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.fixture
def pdf(tmp_path):
    pages = [Image.new("RGB", (160, 90), colour) for colour in ("red", "blue")]
    pages[0].save(path := tmp_path / "deck.PDF", save_all=True, append_images=pages[1:])
    return path


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_markdown_is_split_at_rules_outside_code_and_comments(tmp_path, ending, encoding):
    Image.new("RGB", (4, 3)).save(tmp_path / "my tree.png")
    (tmp_path / "deck.md").write_text(DECK, encoding, newline=ending)
    one, two, three = slides(tmp_path / "deck.md")
    assert (one.heading, one.text) == ("One", "Words")
    assert (two.heading, two.notes) == ("Two", "Ask first.\n---\nThen wait.")
    assert two.text == "```yaml\n---\n<!-- code -->\n```"
    assert {name: opened(data).size for name, data in three.images.items()} == {
        "my tree.png": (4, 3)
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", "a\n\n---\n" + "word " * 3000, "a.md, line 4: this slide has over 10,000"),
        ("a.md", "a\n<!-- b\n", "a.md, line 2: this comment has no"),
        ("a.md", "a\n\n---\n" * 600, "limit of 500"),
        ("a.md", "---\n", "has no slides"),
        ("a.pptx", "", "save a deck as PDF"),
        ("a.png", "words", "a.png is damaged, or is not an image"),
        ("a.pdf", "%PDF-1.7 and no more", "a.pdf is damaged, or is not a PDF"),
        ("a.pdf", "", "a.pdf is damaged, or is not a PDF"),
    ],
    ids=range(8),
)
def test_a_file_that_gives_no_slides_says_why(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        slides(tmp_path / name)


def test_no_break_spaces_do_not_hide_a_heading_or_a_list(tmp_path):
    (tmp_path / "deck.md").write_text("#\xa0One\n-\xa0a", "utf-8")
    [slide] = slides(tmp_path / "deck.md")
    assert (slide.heading, slide.text) == ("One", "- a")


def test_each_page_of_a_pdf_is_a_picture(pdf):
    pages = [opened(slide.picture.data) for slide in slides(pdf)]
    assert [page.size for page in pages] == [(2560, 1440)] * 2
    red, blue = (page.getpixel((1000, 700)) for page in pages)
    assert red == pytest.approx((255, 0, 0), abs=3)
    assert blue == pytest.approx((0, 0, 255), abs=3)


def test_an_encrypted_pdf_gets_one_sentence(pdf):
    writer = PdfWriter(clone_from=pdf)
    writer.encrypt("secret")
    writer.write(locked := pdf.with_name("locked.pdf"))
    with pytest.raises(InputError, match=r"^locked.pdf is encrypted: [^.]*\.$"):
        slides(locked)


def test_a_photograph_is_turned_upright_and_shrunk(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # The camera was on its side.
    Image.new("RGB", (3200, 100)).save(tmp_path / "board.jpg", exif=exif)
    [slide] = slides(tmp_path / "board.jpg")
    assert opened(slide.picture.data).size == (80, 2560)
    assert not opened(slide.picture.data).getexif()


def test_sixteen_bit_greys_stay_grey(tmp_path):
    Image.new("I;16", (2, 2), 0x8000).save(tmp_path / "scan.png")
    assert opened(slides(tmp_path / "scan.png")[0].picture.data).getpixel((0, 0)) == (128,) * 3
