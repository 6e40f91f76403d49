"""Commands that build the graph."""

from typing import Annotated, Any

import typer

from termloom.cli.options import Json, Language
from termloom.cli.output import cell, print_json, print_table

commands = typer.Typer()
load = typer.Typer(
    no_args_is_help=True,
    help="Put one file in the graph; `learn` and `emerge` then take it in.\n\n"
    "Example: termloom load speciality stw.ttl",
)

File = Annotated[str, typer.Argument(metavar="FILE", help="A file or a URL.")]
Name = Annotated[
    str | None,
    typer.Option("--name", "-n", help="Its name in the graph. By default, taken from the file."),
]
Owner = Annotated[
    str | None,
    typer.Option("--space", "--speciality", "-s", help="The speciality that it belongs to."),
]
Glossaries = Annotated[
    list[str] | None,
    typer.Option("--glossary", "-g", metavar="FILE", help="Terms with their definitions."),
]

_NEXT = """
Try next:
  termloom antonyms inflation
  termloom synonyms bank --context river
  termloom show "interest rate"
  termloom browse inflation
  termloom build YOUR-THESAURUS.ttl"""


@commands.command()
def demo(context: typer.Context, as_json: Json = False) -> None:
    """Build a small economics thesaurus and show the best links that no source stated.

    Example: termloom demo
    """
    from termloom.building.demo import run_demo

    summary = run_demo(context.obj)
    if as_json:
        print_json(summary)
        return
    _print_summary(summary | {"loaded": []}, as_json)
    for relation in ("synonyms", "antonyms"):
        print(f"\n{relation.capitalize()} that no source stated:")
        print_table(summary[relation], ["a", "b", "score", "reason"])
    print(_NEXT)


@commands.command()
def build(
    context: typer.Context,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Thesauri: files or URLs.")
    ] = None,
    name: Name = None,
    glossary: Glossaries = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load thesauri, learn their vectors and find their links. Safe to repeat.

    With no file, it takes in whatever has changed in the graph.

    Example: termloom build stw.ttl --glossary economics.csv
    """
    from termloom.building import workflows

    summary = workflows.build(context.obj, files or [], name, glossary or [], language)
    _print_summary(summary, as_json)


commands.add_typer(load, name="load")


@commands.command()
def learn(context: typer.Context, as_json: Json = False) -> None:
    """Compute the vectors of all that the graph holds.

    Example: termloom learn
    """
    from termloom.building import workflows

    _print_summary(workflows.refresh(context.obj, "learn"), as_json)


@commands.command()
def emerge(
    context: typer.Context,
    everything: Annotated[
        bool, typer.Option("--all", help="Link the whole general lexicon too, from now on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Find the synonyms and antonyms of speciality terms, learning first if need be.

    Example: termloom emerge --all
    """
    from termloom.building import workflows

    _print_summary(workflows.refresh(context.obj, "emerge", everything), as_json)


@load.command()
def starter(context: typer.Context, as_json: Json = False) -> None:
    """Load Roget's Thesaurus and WordNet, as `build` does when there is no G.

    Example: termloom load starter
    """
    from termloom.building import workflows

    _print_summary(workflows.load_starter(context.obj), as_json)


@load.command()
def general(
    context: typer.Context,
    file: File,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load the general thesaurus G, whose leaves are the axes of every vector.

    Example: termloom load general unesco.ttl
    """
    from termloom.building import workflows

    _print_summary(workflows.load_general(context.obj, file, name, language), as_json)


@load.command()
def speciality(
    context: typer.Context,
    file: File,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load a speciality thesaurus, or a new release of one.

    Example: termloom load speciality stw.ttl
    """
    from termloom.building import workflows

    _print_summary(workflows.load_speciality(context.obj, file, name, language), as_json)


@load.command()
def lexicon(
    context: typer.Context,
    file: File,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load a wordnet, or another language's words for WordNet's senses.

    Example: termloom load lexicon wn-data-fra.tab
    """
    from termloom.building import workflows

    _print_summary(workflows.load_lexicon(context.obj, file, name, language), as_json)


@load.command("glossary")
def glossary_(
    context: typer.Context,
    file: File,
    space: Owner = None,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load terms with their definitions into a speciality.

    Example: termloom load glossary economics.csv --space stw
    """
    from termloom.building import workflows

    _print_summary(
        workflows.load_words(context.obj, "glossary", file, space, name, language), as_json
    )


@load.command()
def terms(
    context: typer.Context,
    file: File,
    space: Owner = None,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load a plain list of terms into a speciality.

    Example: termloom load terms new-terms.txt
    """
    from termloom.building import workflows

    _print_summary(workflows.load_words(context.obj, "terms", file, space, name, language), as_json)


@load.command()
def correspondences(
    context: typer.Context,
    file: File,
    space: Owner = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Load pairs of a speciality concept and a general one. They replace the proposed ones.

    Example: termloom load correspondences stw-roget.csv
    """
    from termloom.building import workflows

    _print_summary(workflows.load_correspondences(context.obj, file, space, name), as_json)


@load.command()
def opposites(
    context: typer.Context,
    file: File,
    space: Owner = None,
    name: Name = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Load an antonym list, for a speciality or (--space G) for the general lexicon.

    Example: termloom load opposites opposites.csv
    """
    from termloom.building import workflows

    _print_summary(workflows.load_opposites(context.obj, file, space, name, language), as_json)


def _print_summary(summary: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(summary)
        return
    for line in _summary_lines(summary):
        print(cell(line))


def _summary_lines(summary: dict[str, Any]) -> list[str]:
    lines = []
    for loaded in summary.get("loaded", []):
        changes = (f"{len(loaded[what]):,} {what}" for what in ("added", "changed", "removed"))
        lines.append(f"Loaded {loaded['name']}: {loaded['entries']:,} entries")
        if loaded["kind"] not in ("correspondences", "opposites", "translation"):
            lines[-1] += f" ({', '.join(changes)})"
    if "run" not in summary:
        return lines
    for space in (summary["general"], *summary["specialities"]):
        lines.append(f"{space['name']}: {space['concepts']:,} concepts, {space['terms']:,} terms")
        if space["synonyms"] or space["antonyms"]:
            lines[-1] += (
                f", {space['synonyms']:,} synonym and {space['antonyms']:,} antonym links, "
                f"{space['unstated']:,} of them stated by no source"
            )
        for language, row in space.get("coverage", {}).items():
            rest = row["terms"] - row["in_lexicon"] - row["from_parts"]
            lines.append(
                f"  {language}: {row['in_lexicon']:,} in the lexicon, {row['from_parts']:,} read "
                f"from their parts, {rest:,} from their concepts alone"
            )
    changes = (f"{count:,} {what}" for what, count in summary["links"].items())
    return [*lines, f"Links in run {summary['run']}: {', '.join(changes)}"]
