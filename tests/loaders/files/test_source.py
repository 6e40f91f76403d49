import bz2
import gzip
import io
import lzma
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from loaders import limits
from loaders.errors import InputError
from loaders.files.source import describe, read_bytes, read_text
from loaders.thesaurus import read_thesaurus

TABLE = b"id,label\n1,moss\n"


def zipped(content, **others):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {"garden.csv": content, **others}.items():
            archive.writestr(name, data)
    return stream.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zipped]


@pytest.fixture
def site(tmp_path):
    """The address of a server for the test's folder, and the paths that it was asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


@pytest.mark.parametrize("pack", PACKERS)
def test_packing_is_known_by_content(write, pack):
    assert read_bytes(write(pack(TABLE), "download")) == TABLE


def test_a_readme_beside_the_one_file_is_passed_over(write):
    assert read_bytes(write(zipped(TABLE, README="Hello"))) == TABLE


@pytest.mark.parametrize("pack", PACKERS)
def test_a_cut_archive_is_named(write, pack):
    with pytest.raises(InputError, match="cut is a damaged"):
        read_bytes(write(pack(TABLE * 50)[:-25], "cut"))


@pytest.mark.parametrize("pack", [*PACKERS, partial(zipped, other="x")])
def test_a_file_that_unpacks_too_far_is_refused(write, monkeypatch, pack):
    monkeypatch.setattr(limits, "SMALL_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_bytes(write(pack(bytes(4 * limits.MEGABYTE))))


def test_a_huge_file_is_refused_unread(write):
    with write(TABLE).open("r+b") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit of 512 MB"):
        read_bytes(file.name)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"absent\.ttl: No such file"):
        read_bytes(tmp_path / "absent.ttl")
    with pytest.raises(InputError, match="Is a directory"):
        read_bytes(tmp_path)


@pytest.mark.parametrize("text", ["été\nélève\ncréée\n", "id,label\n1,café", "“niño” – €5\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(write, text, encoding, line_end):
    assert read_text(write(text.replace("\n", line_end).encode(encoding))) == text


def test_utf8_wins_however_odd_the_text(write):
    assert read_text(write("≤ ≥ ∑,→ ™ ©")) == "≤ ≥ ∑,→ ™ ©"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("пшеница\nсельское хозяйство\nналог на доходы", "cp1251"),
        ("własność\nśrodowisko\nźródło dochodu\nrząd", "cp1250"),
        ("marché du travail\nchômage\ncrédit à l'économie\nmatière première", "mac_roman"),
    ],
)
def test_an_older_code_page_is_read_and_the_guess_is_told_once(write, caplog, words, encoding):
    file = write(words.encode(encoding))
    assert read_text(file) == read_text(file) == words
    (warning,) = caplog.messages
    assert "save it as UTF-8" in warning


@pytest.mark.parametrize("encoding", ["iso-8859-15", "utf-8"])
def test_xml_is_read_as_it_declares_unless_it_was_saved_again_as_utf8(write, encoding):
    text = '<?xml version="1.0" encoding="ISO-8859-15"?><term>main-d\'œuvre</term>'
    assert read_text(write(text.encode(encoding))) == text


def test_what_is_not_text_is_refused(write):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_text(write(bytes(range(256))))
    with pytest.raises(InputError, match="damaged or cut short"):
        read_text(write("été à Genève, marché".encode()[:-1]))


def test_a_url(write, site):
    write(gzip.compress(TABLE), "my garden.csv.gz")
    thesaurus = read_thesaurus(f"{site[0]}/my%20garden.csv.gz?download=1")
    assert (thesaurus.name, thesaurus.concepts[0].label()) == ("my garden", "moss")


def test_a_failed_download_keeps_its_secrets(site):
    with pytest.raises(InputError, match="404") as failure:
        read_bytes(site[0].replace("//", "//me:secret@") + "/absent?token=secret")
    assert "secret" not in str(failure.value)


def test_reading_opens_no_connection(read, site):
    address, asked = site
    with pytest.raises(InputError, match="@context is another document"):
        read(f'{{"@context": "{address}/context", "@id": "http://example.org/a"}}')
    read(f'<!DOCTYPE martif SYSTEM "{address}/tbx.dtd"><martif><termEntry id="a"/></martif>')
    read(f"<http://example.org/a> <http://www.w3.org/2002/07/owl#imports> <{address}/more> .")
    read(f"import: {address}/more.obo\n[Term]\nid: X:1\n")
    assert asked == []


def test_an_overlong_label_is_refused(read):
    with pytest.raises(InputError, match="limit of 1,000 characters"):
        read(f"id,label\n1,{'x' * 1001}")


def test_depth_is_limited(read, monkeypatch):
    chain = "id,label,broader\n0,top,\n" + "".join(f"{i + 1},c{i},{i}\n" for i in range(4999))
    assert len(read(chain).concepts) == 5000
    monkeypatch.setattr(limits, "HIERARCHY_LEVELS", 4999)
    with pytest.raises(InputError, match="4,999 levels"):
        read(chain)


def test_a_name_that_the_locale_could_not_decode_is_shown_as_text():
    assert describe("th\udcc3\udca9s \udce9.csv") == "thés \ufffd.csv"
