import csv
import io

import pytest
from openpyxl import load_workbook

from loaders.records import Concept, Label, Note, Opposition, Thesaurus
from loaders.thesaurus import read_thesaurus
from termloom.errors import RequestError
from termloom.export.tables import concept_rows
from termloom.files import write_file
from termloom.sheets import csv_bytes, xlsx_bytes

TEXTS = ["=1+1", "+SUM(A1)", "-2", "@home", 'a "b";=c', "1.10", "#N/A", "café"]


def test_xlsx_cells_are_text_whatever_they_start_with():
    sheet = load_workbook(io.BytesIO(xlsx_bytes({"Terms": [TEXTS]}))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in TEXTS]


def test_no_csv_cell_starts_a_formula():
    [cells] = csv.reader(io.StringIO(csv_bytes([TEXTS]).decode("utf-8-sig")))
    assert cells == [f"'{text}" for text in TEXTS[:4]] + TEXTS[4:]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_of_concepts_loads_back_the_same(tmp_path, suffix):
    top, low, old = (f"https://example.org/{name}" for name in "abc")
    others = [Label(text, "en", "alternative") for text in sorted([*TEXTS, "sofa, large"])]
    thesaurus = Thesaurus(
        "home",
        concepts=[
            Concept(top, [Label("=seat", "en-GB"), Label("siège", "fr")], notation="01"),
            Concept(low, [Label("sofa", "en"), *others], [Note("Soft, long.", "en")], [top]),
            Concept(old, [Label("settee", "en")], deprecated=True, replaced_by=[low]),
        ],
        oppositions=[Opposition(top, low)],
    )
    rows = concept_rows(thesaurus)
    file = tmp_path / f"home{suffix}"
    file.write_bytes(csv_bytes(rows) if suffix == ".csv" else xlsx_bytes({"Concepts": rows}))
    loaded = read_thesaurus(file)
    assert (loaded.concepts, loaded.oppositions) == (thesaurus.concepts, thesaurus.oppositions)


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def chunks():
        yield b"half"
        raise OSError(28, "No space left on device")

    file = tmp_path / "synonyms.txt"
    file.write_text("whole")
    with pytest.raises(RequestError, match="No space left"):
        write_file(file, chunks())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]
