import pickle
import random

import pytest

from recursion_core.errors import InputError
from recursion_core.text_files import (
    MAX_BYTES,
    Decoded,
    LineError,
    decode_bytes,
    read_file,
    unfenced,
)

TEXT = "café: “naïve”\nb: c\n"


@pytest.fixture
def read(tmp_path):
    def saved_and_read(data):
        path = tmp_path / "file.txt"
        path.write_bytes(data)
        return read_file(path)

    return saved_and_read


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(read, encoding, ending):
    assert read(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["应用: 界面 一核心\n", "Москва Киев", "a: b\n", "α β γ"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_short_utf_16_without_a_mark(read, text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["", "52", "a→b c→d\n", "ÉÈÊ: ÀÂ\n", "½ ¼ ¾", "# coding: cp1252\né", "应用"]
)
def test_short_unicode_is_never_misread(read, text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("between", [" ", ";", ", ", "\n"])
def test_numbers_in_utf_16_without_a_mark_keep_their_byte_order(encoding, between):
    chance = random.Random(between)
    for count in range(3, 60):
        text = between.join(str(chance.randrange(10_000)) for _ in range(count))
        assert decode_bytes(text.encode(encoding), "a.txt") == Decoded(text)


@pytest.mark.parametrize("start", ["", "BMI: ", "ID3: ", "OTTO\n", "~{", "<meta charset=cp1252>"])
def test_utf_8_is_never_taken_for_anything_else(start):
    chance = random.Random(start)
    for _ in range(200):
        text = start + "".join(chance.choices("ab1 :,\n→é½−├应😀", k=chance.randrange(40)))
        assert decode_bytes(text.encode(), "a.txt") == Decoded(text)


@pytest.mark.parametrize("text", ["café", "café thé", "ÉÈÊ: ÀÂ\n", "€5 €3 £2"])
def test_short_windows_text_is_not_taken_for_utf_16(read, text):
    assert read(text.encode("cp1252")) == text


def test_a_file_in_two_encodings_names_the_line_to_check():
    decoded = decode_bytes("a\né ".encode() + b"\x80", "a.txt")
    assert "If the letters on line 2 look wrong" in decoded.note("a.txt")


def test_accents_are_composed_and_colour_codes_dropped(read):
    assert read("\x1b[31me\u0301\x1b[0m".encode()) == "é"


def test_a_markdown_fence_goes_and_lines_keep_their_numbers():
    assert unfenced("```json\n{}\n```\n") == "\n{}\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"a\nb\x01", "not a text file: line 2"),
        ("a: b".encode("utf-16-le"), "not a text file: line 1"),  # Too short to tell.
        ("a: b".encode("utf-16-le"), "If it is text, save it as UTF-8"),
        (b"a: \x81\x8d", "not in a known encoding"),
        (b"PK\x03\x04rest", "a workbook or an archive, not text"),
        (b"\xff\xfea\0b", "not a text file"),
    ],
)
def test_what_is_not_text_is_refused(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_a_file_past_the_limit_is_refused(read):
    with pytest.raises(InputError, match="limit of 20 MB"):
        read(b"a" * (MAX_BYTES + 1))


def test_folders_and_missing_files_are_refused(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_file(tmp_path)
    with pytest.raises(InputError, match="no file called"):
        read_file(tmp_path / "absent")


def test_a_line_error_survives_copying():
    error = pickle.loads(pickle.dumps(LineError(3, "it is wrong", "a.txt")))
    assert (error.line, str(error)) == (3, "a.txt, line 3: it is wrong.")


def test_a_stray_zero_in_a_short_file_is_not_taken_for_utf_16(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"name,needs\napp\0,ui\napp,core\nui,core\n")
    with pytest.raises(InputError, match="line 2 holds binary data"):
        read_file(tmp_path / "a.csv")
