import gzip

import pytest
from matplotlib.figure import Figure

from loaders.errors import InputError
from loaders.texts.documents import read_documents


def read(*paths, lines=False):
    notices = []
    return list(read_documents(paths, lines, notices.append)), notices


def test_html_gives_its_running_text(tmp_path):
    (page := tmp_path / "page.html").write_text(
        "<title>Owls</title><style>p {color: red}</style><nav><a>Home</a></nav>"
        "<p>Caf&eacute; <b>ow</b>ls\nhunt<br>mice.<p>At night.<script>let bats</script>",
        "utf-8",
    )
    [document], _ = read(page)
    assert document.text == "Owls\n\nCafé owls hunt mice.\n\nAt night."


def test_markdown_loses_its_marks_and_addresses(tmp_path):
    (page := tmp_path / "page.md").write_text(
        "# Owls\n\nThey *hunt* [mice](https://x.org/banks).", "utf-8"
    )
    [document], _ = read(page)
    assert document.text == "Owls\n\nThey hunt mice."


def test_pdf_words_broken_at_a_line_end_are_joined(tmp_path):
    figure = Figure()
    figure.text(0.1, 0.5, "Rising unemploy-\nment")
    figure.savefig(paper := tmp_path / "paper.pdf")
    [document], _ = read(paper)
    assert document.text.split() == ["Rising", "unemployment"]


@pytest.mark.parametrize("name, pack", [("c.tsv", bytes), ("c.tsv.gz", gzip.compress)])
def test_an_annif_corpus_is_read_by_the_line(tmp_path, name, pack):
    content = "\ufeffOwls\t<urn:a> <urn:b>\r\nBats\thttp://x.org/c\r\nMice\r\n"
    (corpus := tmp_path / name).write_bytes(pack(content.encode()))
    documents, _ = read(corpus)
    assert [(d.text, d.subjects, d.line) for d in documents] == [
        ("Owls", ("urn:a", "urn:b"), 1),
        ("Bats", ("http://x.org/c",), 2),
        ("Mice", (), 3),
    ]


def test_a_full_text_corpus_has_its_subjects_beside_each_text(tmp_path):
    (tmp_path / "1.txt").write_text("Owls hunt.", "utf-8")
    (tmp_path / "1.tsv").write_text("<urn:a>\towls\n<urn:b>\thunting\n", "utf-8")
    [document], notices = read(tmp_path)
    assert (document.subjects, notices) == (("urn:a", "urn:b"), [])


def test_only_a_line_feed_ends_a_line(tmp_path):
    (titles := tmp_path / "titles.txt").write_text("one\x0ctitle\u2028still\ntwo\n", "utf-8")
    assert [document.line for document in read(titles, lines=True)[0]] == [1, 2]


def test_a_folder_names_what_it_skips_and_goes_on(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git" / "config").write_text("hidden", "utf-8")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 nothing more")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "owls.txt").write_text("Owls hunt at night.", "utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    documents, notices = read(tmp_path)
    assert [document.text for document in documents] == ["", "Owls hunt at night."]
    assert "photo.png" in notices[0] and "broken.pdf" in notices[1]


@pytest.mark.parametrize("name", ["broken.pdf", "letter.docx"])
def test_an_unreadable_file_that_was_named_is_an_error(tmp_path, name):
    (tmp_path / name).write_bytes(b"not what it says")
    with pytest.raises(InputError, match=name):
        read(tmp_path / name)


@pytest.mark.parametrize(
    "line",
    ['"On ""owls"", again"\t<urn:a>', 'On "owls", again;<urn:a>', '<urn:a>\tOn "owls", again'],
)
def test_a_corpus_that_went_through_a_spreadsheet(tmp_path, line):
    (corpus := tmp_path / "corpus.tsv").write_text(line, "utf-8")
    [document], _ = read(corpus)
    assert (document.text, document.subjects) == ('On "owls", again', ("urn:a",))
