"""Every format of thesaurus, from its file to the graph."""

from tests.graphs import column, load_general, rebuild, turtle

FILES = {
    "parents.csv": "id;label;broader;synonyms\n1;money;;\n2;loan;1;credit",
    "relations.tsv": "Term\tNT\tUF\nmoney\tloan\t\nloan\t\tcredit",
    "display.txt": "money\nloan\n  BT money\n  UF credit",
    "ontology.obo": "[Term]\nid: M:1\nname: money\n[Term]\nid: M:2\nname: loan\nis_a: M:1\n"
    'synonym: "credit" EXACT []',
    "terms.tbx": """<martif><termEntry id="a"><langSet xml:lang="en"><tig><term>money</term></tig>
        </langSet></termEntry><termEntry id="b"><ref type="broaderConceptGeneric" target="a"/>
        <langSet xml:lang="en"><tig><term>loan</term></tig><tig><term>credit</term></tig></langSet>
        </termEntry></martif>""",
}


def test_every_format_builds_the_same_graph(blank, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
    load_general(blank)
    rebuild(blank, *(tmp_path / name for name in FILES))
    assert column(
        blank,
        """MATCH (:Term {key: 'credit'})-[:LABEL_OF]->(child:Speciality)-[:BROADER]->(parent)
        RETURN [child.label, parent.label, size(child.axes) > 0]""",
    ) == [["loan", "money", True]] * len(FILES)


def test_every_label_is_stored_once_however_often_it_is_loaded(blank, tmp_path):
    file = turtle(
        tmp_path,
        """:a a skos:Concept; skos:prefLabel "sofa"@en, "divano"@it;
        skos:altLabel "couch"@en, "settee"@en-GB .""",
    )
    load_general(blank)
    for _ in range(2):
        rebuild(blank, file)
    labels = column(
        blank, "MATCH ()-[label:LABEL_OF]->(:Speciality) RETURN label.text + '@' + label.language"
    )
    assert sorted(labels) == ["couch@en", "divano@it", "settee@en-GB", "sofa@en"]
