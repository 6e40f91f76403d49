"""Reviewing at the terminal, a key for each suggestion."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import typer

from graph.decisions import RELATIONS, Suggestion, Verdict
from graph.errors import BusyError
from termloom.cli.keyboard import END_OF_INPUT, read_key, read_line, single_keys
from termloom.cli.output import cell
from termloom.errors import RequestError
from termloom.review.corrections import Correction, correct
from termloom.review.desk import Answer, Desk
from termloom.review.wording import CHANGES
from termloom.review.worklist import is_open

_WIDEST = 110
_PROMPT = "[a]ccept [r]eject [s]kip [t]arget [c]hange [n]ote [u]ndo [q]uit [?] "
_HELP = """\
a  accept             t  give another target, by label or URI     u  undo the last decision
r  reject             1 to 9  take that alternative as the target  q  quit; all is saved
s  skip (or space)    c  change the relation                       n  add a note
e  edit the subject   l  give a new concept its label in another language"""


class Sitting:
    """Goes down a worklist. Each decision is saved before the next suggestion is shown."""

    def __init__(self, desk: Desk, suggestions: Sequence[Suggestion]) -> None:
        self._desk, self._wording = desk, desk.wording
        self._suggestions = suggestions
        self._verdicts: dict[int, Verdict] = {}  # by position, in the order given
        self._turn_to(0)

    def run(self) -> Counter[Verdict]:
        with single_keys():
            while self._position < len(self._suggestions):
                self._show()
                key = self._key()
                if key in ("q", END_OF_INPUT):
                    break
                try:
                    self._obey(key)
                except (RequestError, BusyError) as error:
                    _say(str(error), fg="red")
        return Counter(self._verdicts.values())

    def _turn_to(self, position: int) -> None:
        """Pass over what earlier decisions have settled or made impossible."""
        self._position = position
        for suggestion in islice(self._suggestions, position, None):
            self._suggestion, self._proposal, self._note = suggestion, suggestion.proposal, ""
            if is_open(self._desk, self._proposal):
                return
            self._position += 1

    def _show(self) -> None:
        suggestion, proposal = self._suggestion, self._proposal
        print()
        progress = f"{self._position + 1}/{len(self._suggestions)}"
        _say(
            f"{progress}  {suggestion.proposal.id}  confidence {suggestion.confidence:.2f}",
            dim=True,
        )
        _say(self._wording.sentence(proposal), bold=True)
        if proposal == suggestion.proposal:
            _say(f"Why: {suggestion.reason}")
        for line in self._wording.background(proposal):
            _say(line, dim=True)
        if alternatives := self._wording.alternatives(suggestion):
            _say("Or: " + "   ".join(f"[{i}] {text}" for i, text in enumerate(alternatives, 1)))
        for line in filter(None, (*proposal.translations, self._note)):
            _say(f"With: {line}")
        given = [proposal.language, *(text.partition("=")[0] for text in proposal.translations)]
        if proposal.relation == "concept" and (lacking := self._desk.draft.untranslated(given)):
            _say(f"It has no label in {', '.join(lacking)} yet: press l to give one.", fg="yellow")

    def _key(self) -> str:
        print(_PROMPT, end="", flush=True)
        numbers = "123456789"[: len(self._suggestion.alternatives)]
        while (key := read_key().lower()) not in f"ars tcelnuq?{numbers}{END_OF_INPUT}":
            pass
        print(cell(key))
        return key

    def _obey(self, key: str) -> None:
        match key:
            case "a":
                self._decide(Answer(self._suggestion, "accepted", self._note, self._proposal))
            case "r":
                self._decide(Answer(self._suggestion, "rejected", self._note))
            case "s" | " ":
                self._turn_to(self._position + 1)
            case "t":
                self._correct(Correction(target=read_line("Target: ")))
            case "e":
                self._correct(Correction(subject=read_line("Subject: ")))
            case "c":
                _say(f"Relations: {', '.join(self._relations())}")
                self._correct(Correction(relation=read_line("Relation: ")))
            case "l":
                self._correct(Correction(translations=[read_line("Label, as fr=chômage: ")]))
            case "n":
                self._note = read_line("Note: ")
            case "u":
                self._undo()
            case "?":
                print(_HELP)
            case _:
                self._correct(Correction(target=self._suggestion.alternatives[int(key) - 1]))

    def _correct(self, correction: Correction) -> None:
        self._proposal = correct(self._desk, self._proposal, correction)

    def _relations(self) -> list[str]:
        """Those that suit the subject and the thesaurus of the target."""
        own = self._proposal.relation
        return [
            name
            for name, (relation, _, _) in CHANGES.items()
            if RELATIONS[relation].a_is_term == RELATIONS[own].a_is_term
            and (relation == own or not {relation, own} & {"mapping", "correspondence"})
        ]

    def _decide(self, answer: Answer) -> None:
        with self._desk.deciding():
            self._desk.answer(answer)
        self._verdicts[self._position] = answer.verdict
        _say(f"Saved: {answer.verdict}.", fg="green" if answer.verdict == "accepted" else "yellow")
        self._turn_to(self._position + 1)

    def _undo(self) -> None:
        if not self._verdicts:
            raise RequestError("Nothing was decided in this sitting; see `termloom review undo`.")
        position = next(reversed(self._verdicts))
        with self._desk.deciding():
            self._desk.undo(self._suggestions[position].proposal)
        del self._verdicts[position]
        _say("Saved: undone.", fg="yellow")
        self._turn_to(position)


def _say(
    text: str, fg: str | None = None, bold: bool | None = None, dim: bool | None = None
) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    wrapped = textwrap.fill(cell(text), width, subsequent_indent="    ", max_lines=4)
    typer.secho(wrapped, fg=fg, bold=bold, dim=dim)
