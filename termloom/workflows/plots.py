"""The results of `compare` and `distribution` as PNG, SVG or PDF figures."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from graph.store import Row
from termloom.files import writing
from vectors.conceptual.operators import CLOSE

# Terms are drawn as they are written, and the same result gives the same file.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "termloom"}
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@rc_context(_STYLE)
def plot_distribution(result: Row, target: Path) -> None:
    """A histogram for each space, with the proximity interval shaded."""
    figure = Figure((7, 0.8 + 2.2 * max(len(result["spaces"]), 1)), layout="constrained")
    panels = figure.subplots(max(len(result["spaces"]), 1), sharex=True, squeeze=False)[:, 0]
    for panel, found in zip(panels, result["spaces"], strict=False):
        low, high = found["interval"]
        concentration = "∞" if found["concentration"] is None else f"{found['concentration']:.2f}"
        label = f"nearest {found['fraction']:.0%}: [{low:.2f}, {high:.2f}], δ = {concentration}"
        panel.axvspan(low, high, color="C1", alpha=0.15, label=label)
        panel.stairs(found["histogram"]["counts"], found["histogram"]["edges"], fill=True)
        panel.set(title=f"{found['space']} ({found['terms']:,} terms)", ylabel="terms")
        panel.set(yscale="log", xlim=(0, np.pi / 2), ylim=(0.5, None))
        panel.yaxis.set_major_formatter("{x:,.0f}")
        panel.minorticks_off()
        panel.legend(loc="upper left")
    panels[-1].set_xlabel("angular distance (radians)")
    figure.suptitle(f"Lexical distribution of “{result['term']}”")
    _save(figure, target)


@rc_context(_STYLE)
def plot_comparison(result: Row, target: Path) -> None:
    """The three angles of a pair, with a bar for each space."""
    spaces = [found for found in result["spaces"] if not found["unknown"]]
    figure = Figure((7, 4), layout="constrained")
    panel = figure.subplots()
    width = 0.8 / max(len(spaces), 1)
    for number, found in enumerate(spaces):
        angles = found["distance"], found["synonymy_angle"], found["antonymy_angle"]["global"]
        places = np.arange(3) - 0.4 + (number + 0.5) * width
        panel.bar_label(panel.bar(places, angles, width, label=found["space"]), fmt="%.2f")
    panel.axhline(CLOSE, color="grey", linestyle=":", label="π/4")
    panel.set_xticks(range(3), ["distance", "synonymy", "antonymy"])
    panel.set(ylim=(0, 1.7), ylabel="radians (smaller is closer, or more opposed)")
    figure.legend(loc="outside right upper")
    setting = f" under “{result['context']}”" if result["context"] else ""
    panel.set_title(f"“{result['a']}” and “{result['b']}”{setting}", wrap=True)
    _save(figure, target)


def _save(figure: Figure, target: Path) -> None:
    kind = target.suffix.lower().removeprefix(".")
    with writing(target) as stream:
        figure.savefig(stream, format=kind, dpi=150, metadata=_NO_DATE.get(kind))
