"""`export`: choose a format, make sure that no source is lost, and write."""

from pathlib import Path

from graph.runs import read_runs
from graph.sources import read_content
from loaders.files.source import whereabouts
from loaders.naming import is_iri
from termloom.errors import RequestError
from termloom.export import skos, sssom, tables
from termloom.export.release import Release
from termloom.export.request import Export, Request
from termloom.files import write_file
from termloom.workspace import Workspace
from termloom.workspace.knowledge import Knowledge

_SUFFIXES = {
    "skos": tuple(skos.SYNTAXES),
    "sparql": (".ru",),
    "sssom": (".tsv",),
    "solr": (".txt",),
    "elasticsearch": (".json",),
    "csv": (".csv",),
    "xlsx": (".xlsx",),
    "word2vec": (".vec",),
}
# The formats to which each option applies.
_OPTIONS = {
    "changes": ("skos", "sparql", "csv", "xlsx"),
    "links": ("csv", "xlsx"),
    "base": ("skos", "sparql", "sssom"),
    "proposed": tuple(name for name in _SUFFIXES if name != "word2vec"),
}


def export(workspace: Workspace, request: Request) -> Export:
    """The content goes to the request's file, or with none is left for the caller to print."""
    name, output = _format_of(request), request.output
    _check_options(request, name)
    with workspace.reading() as knowledge:
        if output and output.is_file() and not request.overwrite:
            _protect_sources(knowledge, output, name)
        content, summary = _make(workspace, request, name)
    summary = {"format": name} | summary
    if not output:
        return Export(content, summary)
    write_file(output, content)
    return Export((), {"file": str(output)} | summary)


def _make(workspace: Workspace, request: Request, name: str) -> Export:
    """Only vectors and synonyms need the models, whose libraries are slow to import."""
    if name == "word2vec":
        from termloom.export import word2vec

        return word2vec.export(workspace.knowledge(), request)
    release = Release(workspace, request)
    if name in ("solr", "elasticsearch"):
        from termloom.export.synonyms import solr

        return solr.export(release, as_json=name != "solr" and request.suffix in ("", ".json"))
    if name in ("csv", "xlsx"):
        return tables.export(release, as_workbook=name == "xlsx")
    return sssom.export(release) if name == "sssom" else skos.export(release, name == "sparql")


def _format_of(request: Request) -> str:
    advice = f"give --format with one of: {', '.join(_SUFFIXES)}"
    if request.format:
        if (name := request.format.lower()) not in _SUFFIXES:
            raise RequestError(f'"{name}" is not a format; {advice}.')
        return name
    if not request.output:
        return "skos"
    for name, suffixes in _SUFFIXES.items():
        if request.suffix in suffixes:
            return name
    raise RequestError(f"{request.output} does not show its format; {advice}.")


def _check_options(request: Request, name: str) -> None:
    for option, formats in _OPTIONS.items():
        value = getattr(request, option)
        if value is not None and value is not False and name not in formats:
            raise RequestError(f"--{option} applies to {', '.join(formats)}, not to {name}.")
    if request.changes and request.links:
        raise RequestError("Give --changes or --links, not both.")
    if request.base and not is_iri(request.base):
        raise RequestError("--base must be a URI, such as https://example.org/terms/.")
    if name == "xlsx" and not request.output:
        raise RequestError("A workbook needs a file: give -o FILE.xlsx.")


def _protect_sources(knowledge: Knowledge, file: Path, name: str) -> None:
    """An export lacks a source's comments, its unread fields, and any edit made since loading.

    A source is known by the path that it was loaded from, or by its content if it has moved.
    """
    size, store = file.stat().st_size, knowledge.store
    copies = [
        source
        for source in knowledge.sources.values()
        if (content := read_content(store, source.name))
        and len(content) == size
        and content == file.read_bytes()
    ]
    if name == "solr" and [source.format for source in copies] == ["solr"]:
        return  # a synonym file comes back byte for byte
    given = (run["parameters"] for run in read_runs(store))
    paths = {path for run in given for path in run.get("files") or [run.get("file")]}
    if copies or whereabouts(file) in paths:
        raise RequestError(
            f"{file} is a source of the graph, and an export would not keep all that it holds; "
            "choose another name, or give --overwrite."
        )
