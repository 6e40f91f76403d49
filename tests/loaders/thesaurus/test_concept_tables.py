import csv
import datetime
import io
import random

import openpyxl
import pytest

from loaders.errors import InputError
from loaders.records import Label, Note

TREE = {"plants": [], "trees": ["plants"], "oak": ["trees"], "moss": ["plants"]}
LAYOUTS = {
    "parent id": "id,label,broader\n1,plants,\n2,trees,1\n3,oak,2\n4,moss,1",
    "parent label": "Term,Parent\nplants,\ntrees,Plants\noak,trees\nmoss,plants",
    "top with no row": "term,parent\ntrees,plants\noak,trees\nmoss,plants",
    "ids and labels": "id,name,parent\n1,plants,\n2,trees,plants\n3,oak,trees\n4,moss,plants",
    "root marks": "Code,Name,Parent code\n1,plants,0\n2,trees,1\n3,oak,2\n4,moss,1.0",
    "id with label": "uri,label,parents\nv:1,plants,NULL\nv:2,trees,v:1 (plants)\n"
    "v:3,oak,v:2 (trees)\nv:4,moss,v:1",
    "no header": "1,plants,\n2,trees,1\n3,oak,2\n4,moss,1",
    "full paths": "Level 1,Level 2,Level 3\nplants,trees,oak\nplants,moss,",
    "staircase": "L1,L2,L3\nplants,,\n,trees,\n,,oak\n,moss,",
    "merged cells": "Category,Subcategory,Term\nplants,trees,oak\n,moss,",
    "own level names": "Kingdom,Form,Kind\nplants,trees,\nplants,trees,oak\nplants,moss,",
    "level codes": "Level 1 code,Level 1 name,Level 2 code,Level 2 name,Level 3 code,Level 3 name\n"
    "1,plants,11,trees,111,oak\n1,plants,12,moss,,",
    "depth column": "level,term\n1,plants\n2,trees\n3,oak\n2,moss",
    "BT and NT": "Term,BT,NT\nplants,,trees; moss\ntrees,,\noak,trees,\nmoss,,",
    "continued rows": "Term,NT\nplants,trees\n,moss\ntrees,oak",
    "relation column": "Term,Relation,Related term\nplants,NT,trees\noak,BT,trees\nmoss,BT,plants",
    "explained names": "Subject,Broader subject,Used For (UF)\nplants\ntrees,plants\noak,trees\n"
    "moss,plants",
    "French": "Descripteur;TG\nplants;\ntrees;plants\noak;trees\nmoss;plants",
}


def saved_carelessly(text, seed):
    chance = random.Random(seed)
    rows = list(csv.reader(io.StringIO(text), delimiter=";" if "TG" in text else ","))
    if not rows[0][0].isdigit():
        rows[0] = [chance.choice([str.upper, str.lower, str.title])(cell) for cell in rows[0]]
        rows[:0] = chance.choice([[], [["Garden terms, second draft"], []], [["Draft", "", ""]]])
    rows.insert(chance.randrange(len(rows)), ["", ""])
    rows = [[chance.choice(["{}", " {} "]).format(cell) for cell in row] for row in rows]
    stream = io.StringIO()
    csv.writer(
        stream,
        delimiter=chance.choice(",;\t"),
        lineterminator=chance.choice(["\n", "\r\n", "\r"]),
        quoting=chance.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    ).writerows(rows)
    return stream.getvalue().encode(chance.choice(["utf-8-sig", "utf-16", "cp1252"])), rows


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_tree_however_it_is_saved(read, tree, layout):
    clean = read(LAYOUTS[layout])
    assert tree(clean) == TREE
    for seed in range(12):
        content, rows = saved_carelessly(LAYOUTS[layout], seed)
        assert read(content).concepts == clean.concepts, content
    assert read({"Sheet": rows}, "garden.xlsx").concepts == clean.concepts


def test_a_table_pasted_from_markdown(read, tree):
    table = "```\n| term | parent |\n|---|:---|\n| trees | |\n| oak | trees |\n```"
    assert tree(read(table, "garden.md")) == {"trees": [], "oak": ["trees"]}


def test_saved_on_windows(read):
    (moss,) = read(b"\xef\xbb\xbfid,label\r\n1,moss\r\n").concepts
    assert (moss.uri, moss.labels) == ("urn:termloom:garden:1", [Label("moss")])


def test_semicolons(read, tree):
    thesaurus = read('id;label;broader\n1;pepper;\n2;pepper, black;1\n3;"pepper; other";1')
    assert tree(thesaurus) == {
        "pepper": [],
        "pepper, black": ["pepper"],
        "pepper; other": ["pepper"],
    }


def test_title_rows(read, tree):
    thesaurus = read("Garden terms, second draft\n\nid,label,broader\n1,shrubs,\n,,")
    assert tree(thesaurus) == {"shrubs": []}


def test_messages_count_rows_as_a_sheet_does(read):
    thesaurus = read('Draft\n\nid,label,definition\n1,shrubs,"low\nwoody"\n1,trees,')
    assert "row 5: the id 1 is already that of “shrubs”" in thesaurus.notices[0]


def test_codes_are_text(read):
    thesaurus = read("id,label\n01,oats\n1,rye\n1.10,spelt\n1.1,millet")
    assert [concept.notation for concept in thesaurus.concepts] == ["01", "1", "1.1", "1.10"]


def test_numbers_and_dates_in_a_workbook(read, tree):
    rows = [["id", "label", "broader"], [12.0, "grain"], [datetime.date(2024, 1, 10), "rye", "12"]]
    thesaurus = read({"Terms": rows}, "garden.xlsx")
    assert tree(thesaurus) == {"grain": [], "rye": ["grain"]}
    assert [concept.notation for concept in thesaurus.concepts] == ["12", "2024-01-10"]
    assert "cell A3 is a date" in thesaurus.notices[0]


def test_merged_cells_and_formulas_with_no_result(write, read, tree):
    rows = [["term", "parent"], ["oak", "trees"], ["=ash"], ["moss"]]
    book = openpyxl.load_workbook(path := write({"Terms": rows}, "garden.xlsx"))
    book.active.merge_cells("B2:B3")
    book.save(path)
    thesaurus = read(path.read_bytes())
    assert tree(thesaurus) == {"trees": [], "oak": ["trees"], "=ash": ["trees"], "moss": []}
    assert "cell A3 is a formula" in thesaurus.notices[0]


def test_an_indented_column_is_an_outline(read, tree):
    assert tree(read("Term\nplants\n  trees\n    oak\n  moss")) == TREE


def test_the_top_of_a_staircase_with_no_header_is_no_title(read, tree):
    assert tree(read("plants,,\n,trees,\n,,oak\n,moss,")) == TREE


def test_a_stray_space_makes_no_level(read, tree):
    assert not any(tree(read("oak\n ash\nelm\nyew", "garden.txt")).values())


def test_the_sheet_of_concepts_is_found_and_prefixes_are_expanded(read):
    book = {
        "Read me": [["Fill in the next sheet."]] * 5,
        "Concepts": [
            ["Concept IRI*", "Language Code*", "Preferred Label*"],
            ["v:1", "en", "moss"],
            ["v:1", "fr", "mousse"],
        ],
        "Prefixes": [["Prefix", "Namespace"], ["v", "http://example.org/v_"]],
    }
    (moss,) = read(book, "garden.xlsx").concepts
    assert moss.uri == "http://example.org/v_1"
    assert moss.labels == [Label("moss", "en"), Label("mousse", "fr")]


def test_languages_and_several_values(read):
    thesaurus = read(
        "id,prefLabel_en,prefLabel@fr,altLabel_en,broader,definition (fr)\n"
        "1,seat,siège,,,\n2,bed,lit,,,\n3,sofa,canapé,couch | settee,1 | 2,Un long siège."
    )
    sofa = thesaurus.concepts[2]
    assert [label.text for label in sofa.labels] == ["canapé", "sofa", "couch", "settee"]
    assert len(sofa.broader) == 2
    assert sofa.notes == [Note("Un long siège.", "fr")]


@pytest.mark.parametrize(
    "table",
    [
        "Term,USE,UF,RT\nsofa,,settee,\ncouch,sofa,,",
        "Term,Synonyms\nsofa,couch; settee",
        "ID,TERMS (PT-NPT),RELATIONS,PT\n7,couch,USE,sofa\n7,settee,USE,sofa\n7,sofa,,",
        "PT,Relation,Term\nsofa,USE,couch\nsofa,USE,settee\n,,sofa",
        "Term,Preferred term\ncouch,sofa\nsettee,sofa\nsofa,sofa",
    ],
)
def test_entry_terms_are_labels_not_concepts(read, table):
    (sofa,) = read(table).concepts
    assert [label.text for label in sofa.labels] == ["sofa", "couch", "settee"]


def test_an_inverted_synonym_is_not_cut_at_its_comma(read):
    (acids,) = read('term,UF\nfatty acids,"acids, fatty"').concepts
    assert acids.labels[1].text == "acids, fatty"


def test_one_label_in_two_places_is_two_concepts(read):
    thesaurus = read("level 1,level 2\nbirds,crane\nmachines,crane")
    cranes = [concept for concept in thesaurus.concepts if concept.label() == "crane"]
    assert [len(crane.broader) for crane in cranes] == [1, 1]


def test_an_ambiguous_parent_is_reported_not_guessed(read):
    thesaurus = read("id,label,parent\n1,crane,\n2,crane,\n3,jib,crane")
    assert thesaurus.concepts[2].broader == []
    assert "could be 2 concepts" in thesaurus.notices[0]


def test_a_parent_is_an_id_before_it_is_a_notation(read, tree):
    thesaurus = read("id,notation,label,parent\n1,2,trees,\n2,1,oak,1")
    assert tree(thesaurus) == {"trees": [], "oak": ["trees"]}


def test_an_unknown_parent_id_invents_no_concept(read):
    (sedge,) = read("id,label,broader\n1,sedge,9").concepts
    assert sedge.broader == ["urn:termloom:garden:9"]


def test_uris_outlive_a_change_of_order_and_new_rows(read):
    before = read("term,parent\nplants,\nmoss,plants").concepts
    after = read("term,parent\nferns,plants\nmoss,plants\nplants,").concepts
    assert after[1:] == before


def test_an_annif_vocabulary(read):
    (moss,) = read("<http://example.org/1>\tmoss, green\t58.2", "subjects.tsv").concepts
    assert (moss.uri, moss.label(), moss.notation) == (
        "http://example.org/1",
        "moss, green",
        "58.2",
    )


def test_unread_columns_are_named(read):
    assert "Colour" in read("id,label,Colour\n1,moss,green").notices[0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('id,label\n1,"moss\n2,fern\n3,oak', "row 2: a quotation mark is never closed"),
        ("moss,green,soft\nfern,tall,feathery", "no header that names its columns"),
        ("id,label\n", "no rows of concepts"),
        ("term,relation,target\nmoss,XY,plants", "row 2: “XY” is no relation"),
    ],
)
def test_a_bad_table_gets_its_cause(read, table, message):
    with pytest.raises(InputError, match=message):
        read(table)


@pytest.mark.parametrize(
    "outline",
    [
        "plants\n\ttrees\n\t\toak\n\tmoss",
        "plants\n  trees\n     oak\n\n  moss  \n",
        "plants\n trees\n  oak\n moss",
        " plants\n\ttrees\n\t\toak\n\t moss",
        "Garden terms\n====\n\nplants\n  trees\n    oak\n  moss",
        "# Version 2\nplants > trees > oak\nplants > moss\nplants",
        "- plants\n  - trees\n    * oak\n  - moss",
        "# plants\n## trees\n- oak\n## moss",
        "1 plants\n1.1 trees\n1.1.1 oak\n1.2 moss",
        "plants\n-trees\n--oak\n-moss",
        "plants\n. trees\n. . oak\n. moss",
        "plants\n├── trees\n│   └── oak\n└── moss",
        "plants\n  NT trees\n     moss\noak\n  BT: trees\n  BT2 plants\n  TT plants",
    ],
)
def test_outlines(read, tree, outline):
    assert tree(read(outline, "garden.txt")) == TREE


def test_an_outline_keeps_commas_and_numbers_in_labels(read, tree):
    thesaurus = read("acids, fatty\n  3 omega, long\n  .NET, C#", "garden.txt")
    assert list(tree(thesaurus)) == [".NET, C#", "3 omega, long", "acids, fatty"]


def test_a_row_with_an_id_and_no_label_is_named(read):
    assert "row 3 has no label" in read("id,label\n1,moss\nTotal,").notices[0]


def test_padding_of_nul_characters_is_space(read):
    padded = read("id,label,broader\n1,mosses and ferns\0,\n2,bracken,1\0")
    assert padded.concepts == read("id,label,broader\n1,mosses and ferns,\n2,bracken,1").concepts


def test_rules_pasted_from_markdown_or_saved_by_a_spreadsheet(read):
    clean = read("sofa, couch\ntelly\t=>\ttelevision", "synonyms.txt")
    pasted = read("```\nsofa, couch\ntelly => television\n```", "synonyms.txt")
    assert pasted.concepts == clean.concepts and clean.notices == []
    saved = read("sofa;couch\ntelly => television", "synonyms.txt")
    assert "line 1: in a rule only commas part terms" in saved.notices[0]
