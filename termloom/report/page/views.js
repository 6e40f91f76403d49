// The report's sections. The address names the one shown (#links, #terms/12), so Back works.

const otherEnd = (link, term) => (link.a === term ? link.b : link.a);
const originOf = (link) => (link.status === "accepted" ? "accepted" : link.stated ? "stated" : "new");

/** Unpack the data, and turn its tables of columns into objects that refer to each other. */
async function readReport() {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const report = await new Response(stream).json();
  for (const name of ["terms", "concepts", "links", "siblings", "findings"]) {
    const columns = Object.entries(report[name]);
    const row = (id) => Object.fromEntries([["id", id], ...columns.map(([key, values]) => [key, values[id]])]);
    report[name] = columns[0][1].map((_, id) => row(id));
  }
  const { terms, concepts, links, siblings } = report;
  const named = ([counts, within, of]) => ({ counts, within, of });
  const distributions = { G: report.distributions.G.map(named), GS: report.distributions.GS.map(named) };
  concepts.forEach((concept) => Object.assign(concept, { term: terms[concept.term], narrower: [], names: [] }));
  for (const concept of concepts) {
    concept.broader = concept.broader.map((id) => concepts[id]);
    concept.broader.forEach((parent) => parent.narrower.push(concept));
  }
  for (const term of terms) {
    Object.assign(term, { concepts: term.concepts.map((id) => concepts[id]), links: [], key: folded(term.text) });
    term.concepts.forEach((concept) => concept.names.push(term));
    for (const space in distributions) term[space] = distributions[space][term[space]];
  }
  for (const pair of [...links, ...siblings]) Object.assign(pair, { a: terms[pair.a], b: terms[pair.b] });
  for (const link of links) [link.a, link.b].forEach((end) => end.links.push(link));
  siblings.forEach((pair) => (pair.relation = "siblings"));
  return report;
}

const relationCell = (pair) =>
  element("span", { className: pair.relation }, `${SIGNS[pair.relation] ?? ""} ${pair.relation}`);
const PAIR_COLUMNS = [
  { title: "Term", value: (pair) => pair.a.text, cell: (pair) => termLink(pair.a) },
  { title: "Relation", value: (pair) => pair.relation, cell: relationCell },
  { title: "Other term", value: (pair) => pair.b.text, cell: (pair) => termLink(pair.b) },
];
const LINK_COLUMNS = [
  ...PAIR_COLUMNS,
  { title: "Score", value: (link) => link.score, number: true },
  { title: "Origin", value: originOf },
  { title: "Reason", value: explanation, className: "quiet" },
  { title: "Concepts behind it", value: (link) => link.because.join(", "), className: "quiet" },
];

function explanation(link) {
  const details = [link.kind, link.context && `in the context of ${link.context}`].filter(Boolean);
  return details.length ? `${link.reason} (${details.join(", ")})` : link.reason;
}

// Each view sets its section up once, and gives the function that shows it.

function linksView({ links }) {
  const show = sortableTable(byId("link-table"), LINK_COLUMNS, "Score");
  const languages = d3.sort(new Set(links.map((link) => link.a.language)));
  byId("link-language").append(...languages.map((language) => new Option(language)));
  const texts = links.map((link) => `${link.a.key} ${link.b.key} ${folded(explanation(link))}`);
  const allows = (id, value) => ["", value].includes(byId(id).value);
  byId("link-filters").oninput = () => {
    const matches = matcher(byId("link-search").value);
    const wanted = (link) =>
      allows("link-relation", link.relation) && allows("link-origin", originOf(link)) &&
      allows("link-language", link.a.language) && matches(texts[link.id]);
    show(links.filter(wanted));
  };
  byId("link-filters").oninput();
  return () => {};
}

function setUpFinder(terms) {
  const [form, input, list] = ["term-finder", "term-search", "term-matches"].map(byId);
  input.oninput = () => {
    const [typed, matches] = [folded(input.value.trim()), matcher(input.value)];
    const found = typed ? terms.filter((term) => matches(term.key)) : [];
    const best = d3.sort(found, (t) => !t.key.startsWith(typed), (t) => t.key.length, (t) => -t.links.length);
    const items = best.slice(0, 10).map((term) => {
      const link = termLink(term);
      link.append(element("span", { className: "quiet" }, ` ${term.language}`));
      return element("li", {}, link);
    });
    list.replaceChildren(...(typed && !items.length ? [element("li", {}, quiet("No such term."))] : items));
  };
  list.onmousedown = (event) => event.preventDefault(); // Safari would close the list before the click
  form.onsubmit = (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  };
  form.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + step]?.focus();
  };
}

function proximityText(term, space) {
  if (!term[space]) return `${space} cannot measure this term.`;
  const { counts, within, of } = term[space];
  const sample = d3.sum(counts) + 1 < of ? `, from a sample of ${counted(d3.sum(counts))}` : "";
  return `In ${space} (${counted(of)} terms${sample}), the nearest 1% lie within ${decimals(within[0])} and half within ${decimals(within[1])}.`;
}

const isMeasured = (pair) => pair.G !== null && pair.GS !== null;

/** A concept's definition, and its other names, those in the language of `term` first. */
function description(concept, term) {
  const others = d3.sort(concept.names.filter((name) => name !== term), (name) => name.language !== term.language);
  const names = others.slice(0, 10).flatMap((name, i) => [i ? ", " : " · Also labelled ", termLink(name)]);
  const rest = others.length > 10 ? ` and ${others.length - 10} more` : "";
  return element("p", { className: "quiet" }, concept.definition || concept.uri, ...names, rest);
}

function termsView(report) {
  const { terms, concepts, axes } = report;
  const showLinks = sortableTable(byId("term-links"), LINK_COLUMNS, "Score");
  const bars = (flat, label) => d3.range(0, flat.length, 2).map((i) => [label(flat[i]), flat[i + 1] / 100]);
  setUpFinder(terms);
  return (id) => {
    const term = terms[id] ?? terms[report.opening];
    const about = term.concepts.slice(0, 3).map((concept) => description(concept, term));
    byId("term-name").replaceChildren(term.text, element("span", { className: "quiet" }, ` ${term.language}`));
    byId("term-about").replaceChildren(...(about.length ? about : [quiet("It names no concept of S.")]));
    drawNeighbourhood(byId("term-graph"), byId("graph-note"), term);
    drawBars(byId("term-general"), bars(term.general, (axis) => axes[axis]), "#f0c04a");
    drawBars(byId("term-special"), bars(term.special, (axis) => concepts[axis].label), COLOURS.GS);
    drawDistribution(byId("term-distribution"), { G: term.G?.counts, GS: term.GS?.counts }, 260);
    byId("term-proximity").textContent = `${proximityText(term, "G")} ${proximityText(term, "GS")}`;
    const measured = term.links.filter(isMeasured).slice(0, 12);
    const label = (link) => `${otherEnd(link, term).text} ${SIGNS[link.relation]}`;
    drawAngles(byId("term-comparison"), measured.map((link) => ({ ...link, label: label(link) })));
    showLinks(term.links.map((link) => ({ ...link, a: term, b: otherEnd(link, term) })));
  };
}

function spacesView({ terms, links, siblings }) {
  const pairs = [...links, ...siblings].filter((pair) => isMeasured(pair) && pair.a.concepts.length && pair.b.concepts.length);
  const columns = [
    ...PAIR_COLUMNS,
    { title: "Angle in G", value: (pair) => pair.G, number: true },
    { title: "Angle in GS", value: (pair) => pair.GS, number: true },
    { title: "Change", value: (pair) => pair.GS - pair.G, number: true },
  ];
  sortableTable(byId("space-table"), columns, "Change")(pairs);
  const counts = (space) => terms.filter((term) => term.concepts.length && term[space]).map((term) => term[space].counts);
  const total = (space) => d3.transpose(counts(space)).map((bin) => d3.sum(bin));
  const histograms = { G: total("G"), GS: total("GS") };
  return () => {
    drawPairs(byId("space-pairs"), pairs);
    drawDistribution(byId("space-distribution"), histograms, 460);
  };
}

function mapView({ map, concepts }) {
  const choice = byId("map-branch");
  choice.append(...map.branches.map((branch) => new Option(`${branch.label} (${counted(branch.size)})`)));
  const examples = (head) =>
    element("span", {}, ...head.examples.flatMap((id, i) => {
      const { term, label } = concepts[id];
      return [i ? ", " : "", term ? termLink(term) : label];
    }));
  const show = sortableTable(byId("map-heads"), [
    { title: "Concept of G", value: (head) => head.label },
    { title: "Share", value: (head) => head.share, cell: (head) => `${Math.round(100 * head.share)}%`, number: true },
    { title: "For example", value: (head) => concepts[head.examples[0]].label, cell: examples, className: "quiet" },
  ], "Share");
  choice.onchange = () => show(map.branches[choice.selectedIndex]?.heads ?? []);
  function choose(branch) {
    choice.selectedIndex = branch;
    choice.onchange();
  }
  choose(d3.maxIndex(map.branches, (branch) => branch.size));
  return () => drawMap(byId("map-grid"), map, choose);
}

function findingsView({ findings }) {
  const search = byId("finding-search");
  const show = sortableTable(byId("finding-table"), [
    { title: "Severity", value: (finding) => finding.severity },
    { title: "Finding", value: (finding) => finding.code, className: "code" },
    { title: "Message", value: (finding) => finding.message },
    { title: "Remedy", value: (finding) => finding.remedy, className: "quiet" },
  ]);
  search.oninput = () => {
    const matches = matcher(search.value);
    show(findings.filter((finding) => matches(folded(`${finding.severity} ${finding.code} ${finding.message} ${finding.remedy}`))));
  };
  return (code) => {
    search.value = code ?? search.value;
    search.oninput();
  };
}

readReport().then((report) => {
  const views = { summary: () => () => {}, links: linksView, terms: termsView, spaces: spacesView, map: mapView, findings: findingsView };
  const ready = {};
  function route() {
    const [asked, detail] = location.hash.slice(1).split("/");
    const name = Object.hasOwn(views, asked) ? asked : "summary";
    for (const other in views) {
      byId(`view-${other}`).hidden = other !== name;
      document.querySelector(`nav [href="#${other}"]`).ariaCurrent = other === name ? "page" : null;
    }
    (ready[name] ??= views[name](report))(detail);
    document.body.dataset.view = name;
    return byId(`view-${name}`);
  }
  route();
  addEventListener("hashchange", () => {
    route().querySelector("h2").focus();
    scrollTo(0, 0);
  });
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) route();
    width = innerWidth;
  });
});
