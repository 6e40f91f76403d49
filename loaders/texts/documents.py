"""Documents as plain text: text, Markdown, HTML and PDF files, folders, and Annif's corpora."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from loaders.errors import InputError, listed
from loaders.files.archive import COMPRESSED_SUFFIXES
from loaders.files.source import describe, read_bytes, read_text

Notify = Callable[[str], None]

_PLAIN = {"", ".txt", ".text", ".rst"}
_MARKDOWN = {".md", ".markdown"}
_HTML = {".html", ".htm", ".xhtml"}
_SUPPORTED = _PLAIN | _MARKDOWN | _HTML | {".pdf", ".tsv"}
_UNSUPPORTED = {".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx", ".ods", ".pptx", ".epub", ".zip"}
_SUBJECT_FILES = (".tsv", ".key")

_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_BRACKETED = re.compile(r"<(\w+:[^<>\s]+)>")
_URI = re.compile(rf"{_BRACKETED.pattern}|\b(https?://[^<>\s\"]+)")


class Document(NamedTuple):
    """A file, or one line of it."""

    file: str
    text: str
    subjects: tuple[str, ...] = ()  # the URIs that a corpus gives it
    line: int = 0

    @property
    def name(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


def read_documents(
    paths: Iterable[str | Path], lines: bool = False, notify: Notify = lambda _: None
) -> Iterator[Document]:
    """A document for each file, or for each line of it. A TSV file is always read by the line.

    An unreadable file is an error if it was named, and a notice if it was found in a folder.
    """
    for path in map(Path, paths):
        for file in document_files([path], notify):
            try:
                yield from _documents(file, lines)
            except InputError as error:
                if file == path:
                    raise
                notify(f"Skipped: {error}")


def document_files(paths: Iterable[str | Path], notify: Notify = lambda _: None) -> list[Path]:
    """The files named, and in sorted order the documents under the folders named."""
    files = []
    for path in map(Path, paths):
        if not path.is_dir():
            files.append(path)
            continue
        visible = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file()
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
            and not (file.suffix in _SUBJECT_FILES and _is_subject_file(file))
        ]
        files += (found := [file for file in visible if _suffix(file) in _SUPPORTED])
        if not found:
            raise InputError(f"{path} holds no text, Markdown, HTML, PDF or TSV file.")
        if others := [str(f.relative_to(path)) for f in visible if _suffix(f) not in _SUPPORTED]:
            notify(f"Skipped {listed(others, 5)} in {path}: not text, HTML or PDF.")
    return files


def is_plain_text(path: Path) -> bool:
    return _suffix(path) in _PLAIN


def read_document(path: Path) -> str:
    """A file's running text. Blank lines part its paragraphs."""
    suffix = _suffix(path)
    if suffix == ".pdf":
        return _pdf_text(path)
    if suffix in _UNSUPPORTED:
        raise InputError(f"{path} is a {suffix} file: save it as text, HTML or PDF first.")
    text = read_text(path)
    if suffix in _MARKDOWN:
        from markdown_it import MarkdownIt

        return _html_text(MarkdownIt().enable("table").render(text))
    return _html_text(text) if suffix in _HTML else text


def _documents(path: Path, lines: bool) -> Iterator[Document]:
    text = read_document(path)
    is_corpus = _suffix(path) == ".tsv"
    if not (lines or is_corpus) or not text.strip():
        yield Document(describe(path), text, _subjects_beside(path))
        return
    # Not splitlines: a form feed or a Unicode separator ends no line in an editor.
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        title, _, rest = line.partition("\t")
        subjects = _uris(rest)
        if is_corpus and not subjects and (subjects := tuple(_BRACKETED.findall(line))):
            # A spreadsheet saved it with another separator, or the subjects come first.
            title = _BRACKETED.sub("", line).strip(" \t,;")
        text = (title if subjects else line).strip()
        if is_corpus and (cell := _QUOTED_CELL.fullmatch(text)):
            text = cell[1].replace('""', '"').strip()
        yield Document(describe(path), text, subjects, number)


def _uris(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(bracketed or bare for bracketed, bare in _URI.findall(text)))


def _is_subject_file(path: Path) -> bool:
    """Annif's full-text corpora list the subjects of NAME.txt in NAME.tsv or NAME.key."""
    return path.with_suffix(".txt").is_file() and _URI.match(read_text(path)) is not None


def _subjects_beside(path: Path) -> tuple[str, ...]:
    if path.suffix == ".txt":
        for file in map(path.with_suffix, _SUBJECT_FILES):
            if file.is_file() and _is_subject_file(file):
                return _uris(read_text(file))
    return ()


def _suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in COMPRESSED_SUFFIXES else suffix


def _pdf_text(path: Path) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    content = read_bytes(path)
    if not content.strip():
        return ""
    try:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]
    except Exception as error:  # a damaged file can raise anything from within the parser
        raise InputError(f"{path} cannot be read as a PDF: {error}.") from error
    # A word that the typesetter broke at a line's end is one word.
    return re.sub(r"(?<=[^\W\d_])-\n(?=[a-zß-ÿ])", "", "\n\n".join(pages))


class _TextCollector(HTMLParser):
    _UNREAD = frozenset(["script", "style", "template", "noscript", "svg", "nav"])
    _INLINE = frozenset(
        {"a", "abbr", "b", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "mark", "q", "s"}
        | {"small", "span", "strong", "sub", "sup", "u", "wbr"}
    )

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.unread: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in self._UNREAD:
            self.unread.append(tag)
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self.unread:
            del self.unread[self.unread.index(tag) :]
        self._part(tag)

    def handle_data(self, data: str) -> None:
        if not self.unread:
            self.parts.append(re.sub(r"\s+", " ", data))

    def _part(self, tag: str) -> None:
        if tag not in self._INLINE:
            self.parts.append(" " if tag == "br" else "\n")


def _html_text(markup: str) -> str:
    collector = _TextCollector()
    collector.feed(markup)
    collector.close()
    paragraphs = map(str.strip, "".join(collector.parts).split("\n"))
    return "\n\n".join(filter(None, paragraphs))
