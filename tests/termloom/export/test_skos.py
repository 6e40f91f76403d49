import logging

import pytest
import rdflib
import skosify
from pyoxigraph import RdfFormat, Store
from rdflib.compare import isomorphic
from rdflib.namespace import DCTERMS, OWL, RDF, RDFS, SKOS

from graph.decisions import Decision, Proposal
from loaders.checks import check
from loaders.thesaurus import read_stated, read_thesaurus, read_with_statements
from termloom.decisions import apply_decisions
from termloom.export.skos import SYNTAXES, edit, rdf_bytes

G = rdflib.Namespace("https://example.org/g/")
XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")
PREFIXES = f"""
@prefix : <{G}> . @prefix skos: <{SKOS}> . @prefix xl: <{XL}> .
@prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .
"""
GARDEN = """
:s a skos:ConceptScheme ; rdfs:label "Garden"@en ; skos:hasTopConcept :plant, :weed .
:plant a skos:Concept, :Descriptor ; skos:inScheme :s ; skos:prefLabel "plant"@en-GB ;
  skos:narrower :tree, :arbor ; skos:definition [ rdfs:comment "It grows."@en ] .
:tree a skos:Concept, :Descriptor ; skos:inScheme :s ; skos:broader :plant ; :height 12.50 ;
  skos:prefLabel "tree"@en-GB ; skos:altLabel "woody plant"@en-GB, "timber"@en-GB .
:arbor a skos:Concept, :Descriptor ; skos:inScheme :s ; skos:broader :plant ; skos:narrower :oak ;
  skos:prefLabel "arbor"@en-GB ; skos:altLabel "big  plant "@en-GB ; skos:related :weed .
:oak a skos:Concept, :Descriptor ; skos:inScheme :s ; skos:broader :arbor ;
  skos:prefLabel "oak"@en-GB .
:weed a skos:Concept, :Descriptor ; skos:inScheme :s ; skos:topConceptOf :s ;
  skos:prefLabel "weed"@en-GB ; skos:related :arbor .
"""
CHANGES = [
    ("label", 'the "=oak" <b>', G.oak),
    ("concept", "elm", G.tree),
    ("duplicate", G.arbor, G.tree),
    ("opposite", G.oak, G.weed),
    ("broader", G.weed, G.plant),
]


def edition_of(tmp_path, text, changes=(), name="garden.ttl"):
    source = tmp_path / name
    source.write_text(PREFIXES + text if name.endswith(".ttl") else text, "utf-8")
    stated = read_thesaurus(source, "garden")
    decisions = [
        Decision(Proposal("garden", relation, str(a), str(b), "en"), "accepted")
        for relation, a, b in changes
    ]
    amended = apply_decisions(stated, decisions)
    assert amended.notices == stated.notices
    return edit(read_stated(stated), amended)


def written(tmp_path, edition, suffix=".ttl"):
    file = tmp_path / f"out{suffix}"
    file.write_bytes(rdf_bytes(edition.whole(), suffix, edition.prefixes))
    return file


def graph_of(statements):
    return rdflib.Graph().parse(data=rdf_bytes(statements, ".nt", {}), format="nt")


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_with_no_change_every_statement_of_the_source_comes_back(tmp_path, suffix):
    file = written(tmp_path, edition_of(tmp_path, GARDEN), suffix)
    source = rdflib.Graph().parse(data=PREFIXES + GARDEN)
    assert isomorphic(rdflib.Graph().parse(file), source)


@pytest.mark.parametrize("suffix", SYNTAXES)
def test_every_syntax_can_hold_the_changes(tmp_path, suffix):
    edition = edition_of(tmp_path, GARDEN, CHANGES)
    graph = rdflib.Graph().parse(written(tmp_path, edition, suffix))
    assert isomorphic(graph, graph_of(edition.whole()))


def test_a_region_is_written_as_the_source_wrote_it(tmp_path):
    text = written(tmp_path, edition_of(tmp_path, GARDEN, CHANGES)).read_text()
    assert '"tree"@en-GB' in text
    assert '"elm"@en-GB' in text


def test_the_triples_of_each_acceptance(tmp_path):
    edition = edition_of(tmp_path, GARDEN, CHANGES)
    added, removed = graph_of(edition.added), graph_of(edition.removed)
    elm = added.value(predicate=SKOS.prefLabel, object=rdflib.Literal("elm", "en-GB"))
    assert elm.startswith(f"{G}new-")
    assert set(added.objects(elm, RDF.type)) == {SKOS.Concept, G.Descriptor}
    assert set(added) >= {
        (G.oak, SKOS.altLabel, rdflib.Literal('the "=oak" <b>', "en-GB")),
        (elm, SKOS.broader, G.tree),
        (elm, SKOS.inScheme, G.s),
        (G.tree, SKOS.narrower, elm),
        (G.arbor, OWL.deprecated, rdflib.Literal(True)),
        (G.arbor, DCTERMS.isReplacedBy, G.tree),
        (G.tree, SKOS.altLabel, rdflib.Literal("arbor", "en-GB")),
        (G.oak, SKOS.broader, G.tree),
        (G.weed, rdflib.URIRef("urn:termloom:oppositeOf"), G.oak),
    }
    assert set(removed) == {
        (G.arbor, SKOS.altLabel, rdflib.Literal("big  plant ", "en-GB")),
        *[(G.arbor, SKOS.broader, G.plant), (G.plant, SKOS.narrower, G.arbor)],
        *[(G.oak, SKOS.broader, G.arbor), (G.arbor, SKOS.narrower, G.oak)],
        *[(G.arbor, SKOS.related, G.weed), (G.weed, SKOS.related, G.arbor)],
        *[(G.weed, SKOS.topConceptOf, G.s), (G.s, SKOS.hasTopConcept, G.weed)],
    }


def test_the_export_gains_no_fault_for_check_or_for_skosify(tmp_path, caplog):
    def complaints(file):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            concepts = set(skosify.skosify(str(file)).subjects(RDF.type, SKOS.Concept))
        faults = {f.code for f in check(*read_with_statements(file)) if f.severity != "note"}
        return concepts, faults | {record.getMessage() for record in caplog.records}

    concepts, after = complaints(written(tmp_path, edition_of(tmp_path, GARDEN, CHANGES)))
    assert len(concepts) == 6
    assert after <= complaints(tmp_path / "garden.ttl")[1]


def test_publishing_the_export_as_a_release_leaves_nothing_to_change(tmp_path):
    published = written(tmp_path, edition_of(tmp_path, GARDEN, CHANGES)).read_text()
    again = edition_of(tmp_path, published, CHANGES)
    assert (again.added, again.removed) == ([], [])


def test_the_changes_alone_tell_of_removals_too(tmp_path):
    edition = edition_of(tmp_path, GARDEN, CHANGES)
    changes = graph_of(edition.changes())
    parts = (RDF.subject, RDF.predicate, RDF.object)
    removals = {tuple(changes.value(r, p) for p in parts) for r in changes.subjects(RDF.subject)}
    assert removals == set(graph_of(edition.removed))
    assert (G.plant, SKOS.prefLabel, None) not in changes


XL_ONLY = """
:a a skos:Concept ; xl:prefLabel :l ; xl:altLabel [ xl:literalForm "lutra"@en ] .
:l xl:literalForm "otter"@en .
:b a skos:Concept ; xl:prefLabel [ xl:literalForm "river otter"@en ] .
"""


@pytest.mark.parametrize(
    ("text", "changes"), [(GARDEN, CHANGES), (XL_ONLY, [("duplicate", G.a, G.b)])]
)
def test_the_sparql_update_turns_the_source_into_the_export(tmp_path, text, changes):
    edition = edition_of(tmp_path, text.replace("12.50", "12"), changes)
    store = Store()
    store.load(path=tmp_path / "garden.ttl", format=RdfFormat.TURTLE)
    store.update(edition.update().decode())
    assert isomorphic(graph_of(quad.triple for quad in store), graph_of(edition.whole()))


def test_a_thesaurus_in_skos_xl_gets_its_new_labels_in_xl(tmp_path):
    added = graph_of(edition_of(tmp_path, XL_ONLY, [("label", "water dog", G.a)]).added)
    assert added.value(added.value(G.a, XL.altLabel), XL.literalForm).value == "water dog"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.csv", "id,label,broader,synonyms\n01,plants,,flora\n1.10,black pepper,01,\n"),
        ("g.obo", "[Term]\nid: X:1\nname: plants\n\n[Term]\nid: X:2\nname: sedge\nis_a: X:1\n"),
        (
            "g.tbx",
            '<martif><text><body><termEntry id="c1"><langSet xml:lang="en"><tig><term>rivet</term>'
            "</tig></langSet></termEntry></body></text></martif>",
        ),
        (
            "g.ttl",
            ':A a owl:Class ; rdfs:label "a"@en . :B rdfs:subClassOf :A ; rdfs:label "b"@en .',
        ),
        ("g.ttl", ':a a skos:Concept ; skos:prefLabel "hen" ; skos:broader :a .'),
    ],
)
def test_any_format_goes_out_as_skos_and_loads_back_the_same(tmp_path, name, text):
    file = written(tmp_path, edition_of(tmp_path, text, name=name))
    before, after = (
        [(c.uri, c.labels, c.broader, c.notation) for c in read_thesaurus(path, "garden").concepts]
        for path in (tmp_path / name, file)
    )
    assert after == before
    typed = skosify.skosify(str(file), namespace=str(G)).subjects(RDF.type, SKOS.Concept)
    assert len(set(typed)) == len(before)


def test_made_up_uris_move_to_a_base(tmp_path):
    edition = edition_of(tmp_path, "id,label,broader\n1,plants,\n2,moss,1\n", name="g.csv")
    graph = graph_of(edition.rebased("urn:termloom:garden", str(G)).whole())
    assert graph.value(G["2"], SKOS.broader) == G["1"]
    assert graph.value(G["2"], SKOS.inScheme) == G[""]
