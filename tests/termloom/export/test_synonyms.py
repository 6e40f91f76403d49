import json

import pytest

from loaders.records import Concept, Label, Thesaurus
from termloom.export.synonyms import rules
from termloom.export.synonyms.rules import Evidence, Pair, RuleBook, pair_key
from termloom.export.synonyms.solr import solr_bytes, synonyms_set_bytes


def book_of(*groups, pairs=(), apart=None):
    """Each group is a preferred label and its others; "<" marks a narrower one, "!" an opposite."""
    concepts, classes = [], {}
    for number, (name, *others) in enumerate(groups):
        concept = Concept(f"x:{number}", [Label(name, "en")])
        for text in others:
            concept.labels.append(label := Label(text.lstrip("<!"), "en", "alternative"))
            classes[concept.uri, label] = {"<": "narrower", "!": "opposite"}.get(
                text[0], "equivalent"
            )
        concepts.append(concept)
    evidence = Evidence(classes, {"cap", "who", "rice"}.__contains__, apart or {})
    book = RuleBook(Thesaurus("x", concepts=concepts), "en", evidence)
    book.add_concepts(book.concepts)
    book.add_pairs(Pair(*pair) for pair in pairs)
    return book


@pytest.fixture(scope="module")
def book():
    return book_of(
        ["Vegetables", "Veg", "<Cabbage", "<Lettuce"],
        ["Option trading", "Options trade", "<Call option", "<Put option"],
        ["Inflation", "!Deflation", "Price rise"],
        ["Common agricultural policy", "CAP (Common agricultural policy)", "EU farm policy"],
        ["WHO", "World Health Organization"],
        ["Gross domestic product", "GDP (Gross domestic product)"],
        ["Bank (river)", "Riverside"],
        ["Crane", "Wading bird"],
        ["Hoist", "Crane", "Lifting gear"],
        ["C++", "Cpp language", "Cplusplus"],
        ["Percent", "%", "Per cent"],
        pairs=[("wage", "pay"), ("pay", "fee"), ("security", "bond", "finance")],
        apart={pair_key("call option", "put option"): rules.OPPOSITE},
    )


def test_real_queries_through_lucene(book, lucene, tmp_path):
    file = tmp_path / "synonyms.txt"
    file.write_bytes(solr_bytes("", book.rules, book.withheld))
    expected = {
        "veg": {"vegetables", "veg", "cabbage", "lettuce"},
        "cabbage": {"cabbage"},
        "call option": {"call option"},
        "option trading": {"option trading", "options trade"},
        "inflation": {"inflation", "price rise"},
        "baseball cap": {"baseball cap"},
        "who pays": {"who pays"},
        "GDP per head": {"gdp per head", "gross domestic product per head"},
        "hoist": {"hoist", "lifting gear"},
        "vitamin c": {"vitamin c"},
        "bank loan": {"bank loan"},
        "wage": {"wage", "pay"},
        "pay": {"wage", "pay", "fee"},
        "security": {"security"},
    }
    assert lucene(file, list(expected)) == expected


def test_what_is_withheld_is_listed_with_its_reason(book):
    assert {entry.term: entry.reason for entry in book.withheld} == {
        **dict.fromkeys(["Call option", "Put option", "Deflation"], rules.OPPOSITE),
        **dict.fromkeys(["CAP", "WHO"], rules.COMMON_WORD),
        **dict.fromkeys(["C++", "%"], rules.SYMBOLS),
        "Crane": rules.AMBIGUOUS,
        "security": rules.CONTEXT_ONLY,
    }
    text = solr_bytes("", book.rules, book.withheld).decode()
    assert "# CAP (beside Common agricultural policy): acronym that is a common word\n" in text


def test_an_accepted_pair_has_its_rule_though_both_are_narrower_labels_of_one_concept():
    labels = ["Vegetables", "Veg", "<Aubergine", "<Eggplant", "<Lettuce"]
    accepted = [("Aubergine", "Eggplant", "", True), ("Veg", "Vegetables", "", True)]
    book = book_of(labels, pairs=[*accepted, ("Lettuce", "Vegetables")])
    assert book.rules == [*book_of(labels).rules, rules.Rule(("Aubergine", "Eggplant"))]


def test_a_comma_is_escaped():
    book = book_of(["acids, fatty", "fatty acids"])
    assert solr_bytes("", book.rules, book.withheld) == b"acids\\, fatty, fatty acids\n"


def test_lucene_reads_back_the_very_terms(lucene, tmp_path):
    terms = [
        "#1 crude",
        "acids, fatty",
        "in=>out",
        "back\\slash",
        "ends in\\",
        "ab=",
        ">cd",
        "café",
    ]
    file = tmp_path / "synonyms.txt"
    file.write_bytes(solr_bytes("", book_of([*terms, "<no=>, more"]).rules, []))
    found = lucene(file, terms, "keyword")
    assert found == {term: {*terms, "no=>, more"} for term in terms}


def test_capitals_are_no_acronyms_where_every_label_has_them():
    assert book_of(["RICE", "PADDY RICE"], ["GROUNDNUTS", "PEANUTS"]).withheld == []


def test_the_elasticsearch_set_has_the_same_rules_under_distinct_ids(book):
    entries = json.loads(synonyms_set_bytes("# ours\ntv, telly\n", book.rules))["synonyms_set"]
    lines = solr_bytes("", book.rules, []).decode().splitlines()
    assert [rule["synonyms"] for rule in entries] == ["tv, telly", *lines]
    assert len({rule["id"] for rule in entries}) == len(entries)
