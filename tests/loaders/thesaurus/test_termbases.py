"""OBO, TBX and Solr files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.errors import InputError
from loaders.records import Label, Note, Opposition, clean_text
from loaders.thesaurus.solr import escape, parse_rules

OBO = "http://purl.obolibrary.org/obo/"
QUALITIES = r"""format-version: 1.2
ontology: qualities

[Term]
id: Q:1
name: hot ! a comment
def: "Of \"high\" temperature!" [Book:1]
synonym: "heated" EXACT []
synonym: "warm" RELATED []
is_a: Y:9 {source="x"} ! temperature
relationship: RO:1 Q:2 ! cold

[Term]
id: Q:2
name: cold
relationship: is_opposite_of Q:1

[Term]
id: Q:3
name: obsolete frigid
is_obsolete: true
replaced_by: Q:2

[Typedef]
id: RO:1
name: is opposite of
"""


@pytest.mark.parametrize("content", [QUALITIES, "\ufeff" + QUALITIES.replace("\n", " \r\n")])
def test_obo(read, content):
    thesaurus = read(content, "download")
    hot, cold, frigid = thesaurus.concepts
    assert thesaurus.name == "qualities"
    assert [label[::2] for label in hot.labels] == [
        *(("hot", "preferred"), ("heated", "alternative"), ("warm", "hidden"))
    ]
    assert hot.notes == [Note('Of "high" temperature!')]
    assert thesaurus.oppositions == [Opposition(OBO + "Q_1", OBO + "Q_2")]
    assert (frigid.deprecated, frigid.replaced_by) == (True, [cold.uri])


def test_an_obo_parent_outside_the_file(read):
    thesaurus = read("[Term]\nid: X:1\nname: sedge\nis_a: Y:9 ! plant")
    assert [concept.broader for concept in thesaurus.concepts] == [[OBO + "Y_9"]]
    assert OBO + "Y_9" in thesaurus.notices[0]


def test_an_obo_term_with_no_id(read):
    with pytest.raises(InputError, match="line 3: this term has no id"):
        read("[Term]\nid: X:1\n[Term]\nname: sedge")


@pytest.mark.parametrize(
    "entry",
    [
        '<termEntry id="c1"><langSet xml:lang="en"><tig><term>rivet</term></tig></langSet>'
        "</termEntry>",
        '<termEntry id="c1"><langSet xml:lang="EN"><ntig><termGrp><term>riv<hi>et</hi></term>'
        "</termGrp></ntig></langSet></termEntry>",
        '<conceptEntry id="c1"><langSec xml:lang="en"><termSec><term>rivet</term></termSec>'
        "</langSec></conceptEntry>",
    ],
)
@pytest.mark.parametrize(
    "frame",
    [
        '<!DOCTYPE martif SYSTEM "absent.dtd"><martif><text><body>{}</body></text></martif>',
        '<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>{}</body></text></tbx>',
        "{}",
    ],
)
def test_tbx_layouts(read, entry, frame):
    (rivet,) = read(frame.format(entry), "parts.tbx").concepts
    assert (rivet.uri, rivet.labels) == ("urn:termloom:parts:c1", [Label("rivet", "en")])


def test_tbx_statuses_definitions_and_links(read):
    fastener, rivet = read("""<tbx xml:lang="en" xmlns:basic="urn:basic">
      <conceptEntry id="a"><langSec xml:lang="en"><termSec><term>fastener</term></termSec></langSec>
      </conceptEntry>
      <conceptEntry id="b"><descrip type="broaderConceptGeneric" target="a"/>
        <langSec xml:lang="fr">
          <descripGrp><basic:definition>Une tige.</basic:definition></descripGrp>
          <termSec><term>clou</term>
            <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
          <termSec><term>rivure</term></termSec>
          <termSec><term>rivet</term><usageStatus>preferred</usageStatus></termSec>
        </langSec></conceptEntry></tbx>""").concepts
    assert [label[::2] for label in rivet.labels] == [
        *(("rivet", "preferred"), ("clou", "hidden"), ("rivure", "alternative"))
    ]
    assert (rivet.notes, rivet.broader) == ([Note("Une tige.", "fr")], [fastener.uri])


def test_solr_rules(read):
    thesaurus = read(
        "# Shop\nbank, shore\nbank, lender\nacids\\, fatty, fatty acids\ni-pod, i pod => ipod\n",
        "shop.txt",
    )
    assert thesaurus.format == "solr"
    assert sorted([label.text for label in c.labels] for c in thesaurus.concepts) == [
        ["acids, fatty", "fatty acids"],
        ["bank", "lender"],
        ["bank", "shore"],
        ["ipod", "i pod", "i-pod"],
    ]


def test_a_solr_rule_is_not_taken_for_a_header(read):
    thesaurus = read("name, label, code\ncouch, sofa\ntv, television", "synonyms.txt")
    assert (thesaurus.format, len(thesaurus.concepts)) == ("solr", 3)


def test_a_solr_rule_with_two_arrows(read):
    with pytest.raises(InputError, match="line 2"):
        read("a, b\na => b => c", "shop.txt")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab \\,=>#", min_size=1).map(clean_text).filter(bool), min_size=1))
def test_escaped_terms_read_back(terms):
    (rule,) = parse_rules(", ".join(map(escape, terms)), "rules")
    assert list(rule.terms) == terms
