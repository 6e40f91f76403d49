import random

import networkx as nx
import pytest

from loaders.checks import check
from loaders.checks.ancestry import Ancestry
from loaders.checks.findings import RULES
from loaders.records import Concept, Label, Thesaurus
from loaders.thesaurus import read_with_statements

SOUND = """
:s a skos:ConceptScheme; dct:title "Nature"; skos:hasTopConcept :a .
:a C; skos:prefLabel "birds"@en; skos:narrower :b, :d; skos:notation "1" .
:b C; skos:prefLabel "owls"@en; skos:broader :a; skos:narrower :c .
:c C; skos:prefLabel "barn owls"@en; skos:broader :b .
:d C; skos:prefLabel "cranes"@en; skos:broader :a .
""" + "".join(
    f':{c} skos:inScheme :s; skos:definition "A bird."@en; skos:exactMatch <http://other.org/{c}> .'
    for c in "abcd"
)
NEW = ':e C; skos:prefLabel "eggs"@en .'
# For each code: what is added to the sound thesaurus, and the concepts that the finding names.
FAULTS = {
    "cycle": (":a skos:broader :c .", "abc"),
    "related-clash": (":a skos:related :c .", "ca"),
    "missing-label": (':e C; skos:altLabel "eggs"@en .', "e"),
    "several-preferred-labels": (':d skos:prefLabel "storks"@en .', "d"),
    "label-overlap": (':d skos:altLabel "cranes"@en .', "d"),
    "class-clash": (":d a skos:Collection .", "d"),
    "mapping-clash": (":d skos:exactMatch :x; skos:broadMatch :x .", "dx"),
    "dangling-link": (":d skos:narrower :x .", "dx"),
    "duplicate-label": (
        ':e C; skos:prefLabel "café"@fr . :d skos:prefLabel "Cafe\u0301"@fr .',
        "de",
    ),
    "duplicate-notation": (':d skos:notation "1" .', "ad"),
    "orphan": (NEW, "e"),
    "redundant-broader": (":c skos:broader :a .", "ca"),
    "self-related": (":d skos:related :d .", "d"),
    "deprecated-link": (":b owl:deprecated true .", "cb"),
    "replacement-cycle": (":d owl:deprecated true; dct:isReplacedBy :d .", "d"),
    "language-gap": (':a skos:prefLabel "oiseaux"@fr .', "bcd"),
    "invalid-language-tag": (':d skos:altLabel "grues"@frenchy .', "d"),
    "empty-label": (':d skos:altLabel " "@en .', "d"),
    "unprintable-label": (':d skos:altLabel "gr\u200bues"@fr .', "d"),
    "top-with-broader": (":d skos:topConceptOf :s .", "da"),
    "group-in-hierarchy": (":g a skos:Collection; skos:broader :a .", "ag"),
    "transitive-only": (":c skos:broaderTransitive :a, :d .", "cd"),
    "undefined-skos-term": (':d skos:preflabel "storks" .', ""),
    "disconnected-group": (NEW + ":f C; skos:broader :e .", "ef"),
    "redundant-category": (":a a :Facet . :c skos:broader :a .", "ca"),
    "related-siblings": (":b skos:related :d .", "bd"),
    "text-as-link": (':d skos:related "owls" .', "d"),
    "several-notations": (':a skos:notation "I" .', "a"),
    "shared-label": (':d skos:altLabel "owls"@en .', "bd"),
    "no-common-language": (':e C; skos:prefLabel "œufs"@fr .', ""),
    "missing-language-tag": (':d skos:altLabel "Gruidae" .', "d"),
    "undocumented": (NEW, "e"),
    "no-replacement": (":d owl:deprecated true .", "d"),
    "stray-spaces": (':d skos:altLabel "storks "@en .', "d"),
    "one-way-link": (":c skos:related :d .", "c"),
    "unmarked-top": (NEW, "e"),
    "scheme-without-top": (":t a skos:ConceptScheme .", "t"),
    "no-scheme": (NEW, "e"),
    "unlabelled-scheme": (":t a skos:ConceptScheme .", "t"),
    "mapping-within-scheme": (":d skos:closeMatch :b .", "bd"),
    "no-outside-links": (NEW, "e"),
    "non-http-uri": ("<urn:x:e> C; .", "e"),
    "reading": (":d skos:broader :x .", ""),
}


@pytest.fixture
def findings(turtle_file):
    return lambda text: check(*read_with_statements(turtle_file(text)))


def test_a_sound_thesaurus_has_no_findings(findings):
    assert findings(SOUND) == []


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_is_found_once(findings, code):
    added, concepts = FAULTS[code]
    (finding,) = [finding for finding in findings(SOUND + added) if finding.code == code]
    assert "".join(uri[-1] for uri in finding.concepts) == concepts
    assert finding.remedy


def test_every_code_has_a_test():
    assert RULES.keys() - FAULTS.keys() == {"no-concepts", "no-hierarchy", "opposites-in-rule"}


def test_no_concepts(findings):
    assert findings(":s a skos:ConceptScheme .")[0].code == "no-concepts"


def test_a_flat_list_is_one_note_and_no_orphans(read):
    codes = [finding.code for finding in check(read("id,label\n1,moss\n2,fern"))]
    assert codes == ["no-hierarchy", "missing-language-tag", "undocumented"]


def test_a_cycle_with_no_top_names_its_members(findings):
    first, *others = findings(
        ':a C; skos:prefLabel "hen"; skos:broader :b . '
        ':b C; skos:prefLabel "egg"; skos:broader :a .'
    )
    assert first.message == "The hierarchy has a cycle through “hen”, “egg”."
    assert {finding.severity for finding in others} == {"note"}


def test_a_deprecated_concept_is_no_orphan(findings):
    assert findings(SOUND + NEW + ":e owl:deprecated true; dct:isReplacedBy :d .") == []


def test_opposites_within_a_solr_rule(read):
    rules = """# Rules
        imports, exports, trade
        hot water => cold water
        smoking, non-smoking
        flammable, inflammable
        union, ion
        hot, spicy"""
    found = check(read(rules, "synonyms.txt"), antonyms=[("export", "import"), ("cold", "hot")])
    assert sorted(f.message.partition(" are")[0] for f in found if f.severity != "note") == [
        "Line 2: “exports” and “imports”",
        "Line 3: “cold water” and “hot water”",
        "Line 4: “non-smoking” and “smoking”",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_ancestry_agrees_with_a_full_search(seed):
    upward = nx.gnm_random_graph(40, random.Random(seed).randrange(20, 90), seed, directed=True)
    ancestry = Ancestry(nx.to_dict_of_lists(upward))
    reach = {node: nx.descendants(upward, node) | {node} for node in upward}
    above = {(a, b) for b in upward for a in reach[b] if b not in reach[a]}
    assert {(a, b) for a in upward for b in upward if ancestry.is_above(a, b)} == above
    for nodes in (list(range(10)), list(range(35))):
        expected = [a for a in nodes if any((a, b) in above for b in nodes)]
        assert ancestry.above_another(nodes) == expected


def test_a_deep_chain_with_a_wide_top():
    def concept(uri, *parents):
        return Concept(uri, [Label(uri)], broader=list(parents))

    chain = [concept("c0"), concept("c1", "c0")]
    chain += [concept(f"c{i + 1}", "c0", f"c{i}") for i in range(1, 4999)]
    children = [concept(f"w{i}", "c0") for i in range(20_000)]
    found = check(Thesaurus("large", concepts=chain + children))
    assert sum(finding.code == "redundant-broader" for finding in found) == 4998
