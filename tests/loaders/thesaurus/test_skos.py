import random

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from loaders.errors import InputError
from loaders.naming import default_name
from loaders.records import Label, Note, Opposition
from loaders.thesaurus import read_stated

N = "http://example.org/nature/"
BIRDS = """
:s a skos:ConceptScheme; dct:title "Birds"@en .
:a C; skos:prefLabel "birds"@en, "oiseaux"@fr; skos:inScheme :s; skos:narrower :b, _:c .
:b C; skos:prefLabel "héron"@fr; skos:altLabel "egret"@en; skos:related _:c; skos:inScheme :s .
_:c C; skos:prefLabel "crane"@en; skos:definition [ rdf:value "A tall wader."@en ] .
_:d C; skos:prefLabel "crane"@en; skos:scopeNote "The machine."@en .
"""
RDF_XML = """<?xml version="1.0" encoding="{encoding}"?>
{doctype}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="http://example.org/a"><skos:prefLabel>{label}</skos:prefLabel>
  </skos:Concept>
</rdf:RDF>"""


def rdf_xml(label, doctype="", encoding="utf-8"):
    return RDF_XML.format(label=label, doctype=doctype, encoding=encoding).encode(encoding)


def test_an_untagged_label_serves_every_language(turtle):
    (heron,) = turtle(':a C; skos:prefLabel "heron" .').concepts
    assert heron.label("en") == heron.label("fr") == "heron"


def test_the_given_language_goes_to_untagged_texts_only(turtle):
    (concept,) = turtle(':a C; skos:prefLabel "héron", "heron"@en .', language="fr").concepts
    assert concept.labels == [Label("heron", "en"), Label("héron", "fr")]


def test_a_regional_tag_is_kept_and_serves_its_language(turtle):
    (concept,) = turtle(':a C; skos:prefLabel "harbour"@en-gb, "port"@fr .').concepts
    assert concept.label("en") == concept.label("en-gb") == "harbour"
    assert Label("harbour", "en-GB") in concept.labels


def test_xl_labels_are_labels_and_count_once(turtle):
    (otter,) = turtle("""
        :a C; skosxl:prefLabel :l; skos:prefLabel "otter"@en; skosxl:hiddenLabel :h;
           skosxl:altLabel [ skosxl:literalForm "Lutra"@la ] .
        :l a skosxl:Label; skosxl:literalForm "otter"@en . :h skosxl:literalForm "oter"@en .
    """).concepts
    assert otter.labels == [
        Label("otter", "en"),
        Label("Lutra", "la", "alternative"),
        Label("oter", "en", "hidden"),
    ]


@pytest.mark.parametrize(
    "links",
    [
        ":a skos:narrower :b .",
        ":b skos:broader :a .",
        ":a skos:narrower :b . :b skos:broader :a .",
        ":partOf rdfs:subPropertyOf skos:broader . :b :partOf :a .",
        f':b skos:broader "{N}a" .',
    ],
)
def test_a_parent_is_one_link_however_it_is_stated(turtle, tree, links):
    thesaurus = turtle(f':a C; skos:prefLabel "birds" . :b C; skos:prefLabel "owls" . {links}')
    assert tree(thesaurus) == {"birds": [], "owls": ["birds"]}


def test_a_one_way_related_link_is_seen_from_both_ends(turtle):
    a, b = turtle(":a C; skos:related :b . :b C; .").concepts
    assert (a.related, b.related) == ([N + "b"], [N + "a"])


def test_cycles_load(turtle, tree):
    thesaurus = turtle("""
        :a C; skos:prefLabel "hen"; skos:broader :b . :b C; skos:prefLabel "egg"; skos:broader :a .
        :c C; skos:prefLabel "snake"; skos:broader :c .""")
    assert tree(thesaurus) == {"hen": ["egg"], "egg": ["hen"], "snake": ["snake"]}


def test_a_deprecated_concept_is_kept_and_points_to_its_replacement(turtle):
    wireless, radio = turtle("""
        :a C; skos:prefLabel "wireless"; owl:deprecated true; dct:isReplacedBy :b .
        :b C; skos:prefLabel "radio"; owl:deprecated false .""").concepts
    assert (wireless.deprecated, wireless.replaced_by) == (True, [radio.uri])
    assert not radio.deprecated


def test_deprecated_resources_that_are_not_concepts_leave_retired_labels(turtle):
    thesaurus = turtle("""
        :Descriptor rdfs:subClassOf skos:Concept .
        :a a :Descriptor; rdfs:label "telegraphy"; owl:deprecated true; dct:isReplacedBy :b .
        :b a :Descriptor; rdfs:label "wireless"; owl:deprecated true; dct:isReplacedBy :c .
        :c a :Descriptor; skos:prefLabel "radio" .
        :d a :Descriptor; rdfs:label "ether"; owl:deprecated true .""")
    (radio,) = thesaurus.concepts
    assert [x.text for x in radio.labels if x.kind == "retired"] == ["telegraphy", "wireless"]
    assert N + "d" in thesaurus.notices[0]


def test_namesakes_stay_apart(turtle):
    thesaurus = turtle(':a C; skos:prefLabel "crane"@en . :b C; skos:prefLabel "crane"@en .')
    assert [concept.uri for concept in thesaurus.concepts] == [N + "a", N + "b"]


def test_a_definition_on_a_blank_node_is_its_text(turtle):
    (peat,) = turtle(':a C; skos:definition [ rdf:value "Partly rotted plants."@en ] .').concepts
    assert peat.notes == [Note("Partly rotted plants.", "en")]


def test_schemes_and_collections_are_neither_concepts_nor_parents(turtle):
    (flax,) = turtle("""
        :s a skos:ConceptScheme . :t a skos:ConceptScheme .
        :a C; skos:prefLabel "flax"; skos:inScheme :s, :t; skos:broader :g .
        :g a skos:Collection; skos:prefLabel "fibres by origin"; skos:member :a .""").concepts
    assert (flax.schemes, flax.broader) == ([N + "s", N + "t"], [])


def test_a_parent_outside_the_file_is_a_reported_reference(turtle):
    thesaurus = turtle(":a C; skos:broader :plant .")
    assert [concept.broader for concept in thesaurus.concepts] == [[N + "plant"]]
    assert N + "plant" in thesaurus.notices[0]


def test_every_label_is_kept(turtle):
    (sofa,) = turtle(
        ':a C; skos:prefLabel "sofa"@en, "divano"@it; skos:altLabel "couch"@en, "settee"@en .'
    ).concepts
    assert {label[:2] for label in sofa.labels} == {
        *(("sofa", "en"), ("divano", "it"), ("couch", "en"), ("settee", "en"))
    }


def test_an_untyped_resource_in_the_hierarchy_is_a_concept(turtle, tree):
    thesaurus = turtle(':a C; skos:prefLabel "birds" . :b skos:prefLabel "owls"; skos:broader :a .')
    assert tree(thesaurus) == {"birds": [], "owls": ["birds"]}


@pytest.mark.parametrize("syntax", ["TURTLE", "N_TRIPLES", "N_QUADS", "TRIG", "RDF_XML", "JSON_LD"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_syntax_order_and_byte_order_mark_change_nothing(turtle_file, turtle, read, syntax, mark):
    expected = turtle(BIRDS)
    quads = list(parse(path=turtle_file(BIRDS), rename_blank_nodes=True))
    random.Random(syntax).shuffle(quads)
    thesaurus = read(mark + serialize(quads, format=getattr(RdfFormat, syntax)), "download")
    assert thesaurus.concepts == expected.concepts
    assert len(thesaurus.concepts) == 4
    assert thesaurus.title == expected.title


def test_the_source_names_blank_concepts_as_reading_did(turtle):
    thesaurus = turtle(BIRDS)
    _, triples, prefixes = read_stated(thesaurus)
    typed = {t.subject.value for t in triples if t.object.value.endswith("#Concept")}
    assert typed == {concept.uri for concept in thesaurus.concepts}
    assert prefixes[""] == N


def test_a_stored_source_reads_as_the_file_did(turtle):
    assert read_stated(turtle(BIRDS)).thesaurus == turtle(BIRDS)


def test_numbered_categories_above_subjects_are_headings(turtle):
    thesaurus = turtle("""
        :v C; skos:notation "V"; skos:prefLabel "V  Economics" .
        :v1 C; skos:notation "V.01"; skos:prefLabel "V.01 Money"; skos:broader :v .
        :a C; skos:prefLabel "currency"; skos:broader :v1 .
        :b C; skos:notation "US"; skos:prefLabel "US dollar"; skos:broader :a .
        :g C; skos:prefLabel "<coins by metal>"; skos:broader :a .
        :c C; skos:prefLabel "gold coins"; skos:broader :g .""")
    assert [c.uri for c in thesaurus.concepts if c.heading] == [N + "g", N + "v", N + "v1"]


def test_the_classes_of_a_pure_classification_are_subjects(turtle):
    thesaurus = turtle("""
        :a C; skos:notation "5"; skos:prefLabel "5 Science" .
        :b C; skos:notation "51"; skos:prefLabel "51 Mathematics"; skos:broader :a .""")
    assert not any(concept.heading for concept in thesaurus.concepts)


def test_an_owl_class_hierarchy(turtle, tree):
    thesaurus = turtle("""
        <http://example.org/pizza.owl> a owl:Ontology .
        :Food a owl:Class; rdfs:label "food"; rdfs:comment "What is eaten.";
            rdfs:subClassOf owl:Thing .
        :HotFood a owl:Class; rdfs:subClassOf :Food,
            [ a owl:Restriction; owl:onProperty :isOppositeOf; owl:someValuesFrom :ColdFood ] .
        :ColdFood a owl:Class; owl:equivalentClass [ a owl:Class; owl:intersectionOf (:Food []) ] .
        :lunch a :Food . :eats a owl:ObjectProperty; rdfs:label "eats" .""")
    assert tree(thesaurus) == {"food": [], "Hot Food": ["food"], "Cold Food": ["food"]}
    assert thesaurus.oppositions == [Opposition(N + "ColdFood", N + "HotFood")]
    assert thesaurus.concepts[1].notes == [Note("What is eaten.")]
    assert thesaurus.name == "pizza"


@pytest.mark.parametrize(
    ("scheme", "name"),
    [
        ("http://zbw.eu/stw", "stw"),
        ("https://zbw.eu/stw/version/9.06/", "stw"),
        ("http://example.org/birds/scheme", "birds-scheme"),
        ("http://example.org/fish/scheme", "fish-scheme"),
        ("http://vocab.museum.ac.uk/thesaurus#", "museum-thesaurus"),
        ("http://eurovoc.europa.eu/100141", "eurovoc-100141"),
        ("http://example.org/schemes/2", "example-schemes-2"),
        ("http://example.org/soils-v2.owl", "soils"),
        ("file:///#scheme", "stem"),
    ],
)
def test_default_names(scheme, name):
    assert default_name(scheme, "folder/stem.ttl.gz") == name


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-2", "utf-16"])
def test_rdf_xml_in_its_declared_encoding(read, encoding):
    assert read(rdf_xml("řeřicha", encoding=encoding)).concepts[0].label() == "řeřicha"


def test_entities_in_single_quotes(read):
    content = rdf_xml("&bird;s", "<!DOCTYPE rdf:RDF [ <!ENTITY bird 'owl'> ]>")
    assert read(content).concepts[0].label() == "owls"


def test_an_entity_opens_no_other_file(read, write):
    other = write("not for readers", "other.txt")
    content = rdf_xml("&x;", f'<!DOCTYPE rdf:RDF [ <!ENTITY x SYSTEM "{other.as_uri()}"> ]>')
    with pytest.raises(InputError, match="line 5: the entity “x” lies outside"):
        read(content)


def test_entities_that_multiply_are_refused(read):
    entities = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">' for i in range(1, 11))
    with pytest.raises(InputError, match="amplification"):
        read(rdf_xml("&e10;", f'<!DOCTYPE rdf:RDF [ <!ENTITY e0 "{"ha" * 50}"> {entities} ]>'))


@pytest.mark.parametrize(
    "content",
    [
        '{"@graph": [' * 20_000 + "]}" * 20_000,
        rdf_xml("<a>" * 20_000 + "</a>" * 20_000),
    ],
    ids=["json", "xml"],
)
def test_deep_nesting_is_refused(read, content):
    with pytest.raises(InputError, match="nested past the limit"):
        read(content)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("@prefix : <http://e.org/> .\n:a :b :c .\n:a :b ;", "a.ttl", "a.ttl.*line 3"),
        (rdf_xml("owl")[:-12], "a.rdf", "a.rdf, line 6"),
        ("<!DOCTYPE html>\n<html lang=en><body>Sign in", "a.ttl", "web page"),
        ("just some words", "a.rdf", "does not hold what its suffix says"),
        ('{"terms": ["owl"]}', "a.json", "not JSON-LD"),
        (
            '<?xml version="1.0"?><terms><term>owl</term></terms>',
            "a.xml",
            "neither RDF/XML nor TBX",
        ),
        (" \n", "a.ttl", "is empty"),
        (bytes(range(256)), "a.ttl", "not text"),
    ],
)
def test_a_bad_file_gets_its_cause_and_place(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)
