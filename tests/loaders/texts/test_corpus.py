import bz2
import gzip
import lzma

import pytest

from loaders.errors import InputError
from loaders.texts import corpus
from loaders.texts.corpus import corpus_files, read_blocks, read_word_lists

TEXT = "Le café est fermé.\nIl ouvre à l’été.\n"


def read(*paths):
    notices = []
    return list(read_blocks(corpus_files(paths, notices.append), notices.append)), notices


@pytest.mark.parametrize(
    "content",
    [
        *(pack(TEXT.encode()) for pack in (bytes, gzip.compress, bz2.compress, lzma.compress)),
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        TEXT.replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "gzip", "bzip2", "xz", "mark", "utf-16", "cp1252", "crlf"],
)
def test_every_way_of_saving_gives_the_same_text(tmp_path, content):
    (tmp_path / "a.txt").write_bytes(content)
    assert read(tmp_path) == ([TEXT], [])


def test_bad_files_are_named_and_skipped(tmp_path):
    bad = {
        "empty.txt": b"",
        "spaces.txt": b" \n ",
        "binary.txt": bytes(range(256)) * 4,
        "cut.txt.xz": lzma.compress(TEXT.encode() * 50)[:-20],
        "picture.png": b"\x89PNG\0\0",
    }
    for name, content in (bad | {"good.txt": TEXT.encode()}).items():
        (tmp_path / name).write_bytes(content)
    blocks, notices = read(tmp_path)
    assert blocks == [TEXT]
    assert all(name in " ".join(notices) for name in bad)


def test_order_and_repetition_of_paths_do_not_matter(tmp_path):
    (tmp_path / "a.txt").write_text("One.", "utf-8")
    (tmp_path / "b.html").write_text("<p>Two.</p>", "utf-8")
    assert read(tmp_path / "b.html", tmp_path, tmp_path / "a.txt") == (["One.\n\nTwo."], [])


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        read(tmp_path / "typo")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_long_files_come_in_blocks_of_whole_sentences(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(corpus, "BLOCK_CHARACTERS", 200)
    monkeypatch.setattr(corpus, "_HEAD_BYTES", 64)
    (tmp_path / "a.txt").write_text("ééé " + TEXT * 100, encoding)
    blocks, _ = read(tmp_path)
    assert max(map(len, blocks)) < 500
    assert all(block.endswith(".\n") for block in blocks)
    assert " ".join(blocks).split() == ("ééé " + TEXT * 100).split()


def test_word_lists(tmp_path):
    (tmp_path / "lists.txt").write_bytes(b"Car, auto,motor car\r\rlonely\rcar,cab\r")
    assert read_word_lists(tmp_path / "lists.txt") == {"car": ["auto", "motor car", "cab"]}
    (tmp_path / "lists.txt").write_text("no commas", "utf-8")
    with pytest.raises(InputError, match="No line"):
        read_word_lists(tmp_path / "lists.txt")
