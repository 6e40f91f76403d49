"""The report as a colleague opens it: a file, in Chromium, with no network."""

import pytest
from playwright.sync_api import expect

from termloom.errors import RequestError
from termloom.report.workflows import write_report
from tests.graphs import load_general, rebuild, turtle

VIEWS = ("summary", "links", "terms", "spaces", "map", "findings")


@pytest.fixture(scope="module")
def report(demo, tmp_path_factory):
    file = tmp_path_factory.mktemp("report") / "mon résumé.html"
    assert demo.json("report", "-o", file)["bytes"] == file.stat().st_size
    return file


@pytest.fixture
def offline(page):
    """A page that must log nothing and ask for nothing."""
    troubles = []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(error.stack))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith("file:") or troubles.append(r.url))
    yield page
    assert troubles == []


def visit(page, file, view):
    page.goto(f"{file.as_uri()}#{view}")
    page.wait_for_selector(f"body[data-view={view.split('/')[0]}]")


def column(page, place, number):
    return page.locator(f"#{place} tbody td:nth-child({number})").all_inner_texts()


def test_the_summary_counts_what_the_graph_holds_and_the_charts_are_drawn(demo, report, offline):
    visit(offline, report, "summary")
    figures = dict(zip(*(offline.locator(t).all_inner_texts() for t in ("dt", "dd")), strict=True))
    links = demo.workspace.knowledge().links("economics")
    assert int(figures["synonym links"]) + int(figures["antonym links"]) == len(links)
    visit(offline, report, "spaces")
    assert offline.locator("#space-pairs [aria-label=dot] path").count() > 100
    assert offline.locator("#space-distribution [aria-label=line] path").count() == 2
    visit(offline, report, "map")
    offline.locator("#map-grid [aria-label=cell] rect").last.click()
    expect(offline.locator("#map-branch option").last).to_have_js_property("selected", True)


def test_links_are_searched_filtered_and_sorted(report, offline):
    visit(offline, report, "links")
    scores = column(offline, "link-table", 4)
    assert len(scores) == 50 and scores == sorted(scores, reverse=True)
    offline.locator("#link-table").get_by_role("button", name="Score").press("Enter")
    assert column(offline, "link-table", 4)[0] < scores[-1]
    offline.fill("#link-search", "DEFLATION inflation")
    assert "deflation" in column(offline, "link-table", 1) and all(column(offline, "link-table", 6))
    offline.fill("#link-search", "")
    offline.select_option("#link-relation", "synonym")
    assert set(column(offline, "link-table", 2)) == {"≈ synonym"}


def test_a_term_is_found_and_its_graph_is_walked_from_the_keyboard(report, offline):
    visit(offline, report, "terms")
    offline.focus("#term-search")
    offline.keyboard.type("chomage")
    offline.keyboard.press("ArrowDown")
    offline.keyboard.press("Enter")
    expect(offline.locator("#term-name")).to_have_text("chômage fr")
    offline.fill("#term-search", "inflation")
    offline.keyboard.press("Enter")
    expect(offline.locator("#term-name")).to_have_text("inflation en")
    assert offline.locator("#term-general [aria-label=bar] rect").count() >= 5

    for _ in range(40):
        offline.keyboard.press("Tab")
        if "↔ deflation" in offline.inner_text("#graph-note"):
            break
    offline.keyboard.press("Enter")
    expect(offline.locator("#term-name")).to_have_text("deflation en")
    offline.go_back()
    expect(offline.locator("#term-name")).to_have_text("inflation en")


MARKUP = "</script><img src=x onerror=alert(1)> {{7*7}} price"


@pytest.mark.parametrize(
    "text",
    [
        f""":s a skos:ConceptScheme ; dct:title "{MARKUP}"@en .
        :a a skos:Concept ; skos:prefLabel "{MARKUP}"@en ; skos:definition "{MARKUP}"@en ;
           skos:broader :b ; <urn:termloom:oppositeOf> :b .
        :b a skos:Concept ; skos:prefLabel "tax"@en ; skos:broader :a . :c a skos:Concept .""",
        """:a a skos:Concept ; skos:prefLabel "漢字"@ja .""",
    ],
    ids=["markup and a cycle", "one unreadable concept"],
)
def test_an_odd_thesaurus_still_gives_a_whole_report(blank, offline, tmp_path, text):
    load_general(blank)
    rebuild(blank, turtle(tmp_path, text))
    file = tmp_path / "odd.html"
    write_report(blank.workspace, None, file)
    for view in (*VIEWS, "terms/0", "terms/999"):
        visit(offline, file, view)
    assert offline.locator("img").count() == 0
    if MARKUP in text:
        assert offline.inner_text("h1") == MARKUP
        assert "cycle" in offline.locator("#finding-table").text_content()


@pytest.mark.parametrize("name", [".", "nowhere/report.html", "thesaurus.ttl"])
def test_a_bad_target_is_refused_and_left_alone(demo, tmp_path, name):
    (tmp_path / "thesaurus.ttl").write_text("a day's work")
    with pytest.raises(RequestError):
        write_report(demo.workspace, None, tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a day's work"]
