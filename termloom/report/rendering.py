"""The report as one HTML text that asks the network for nothing."""

import base64
import gzip
import hashlib
from pathlib import Path
from typing import Any

import orjson
from jinja2 import StrictUndefined, Template

FOLDER = Path(__file__).parent
LIBRARIES = ("d3", "plot")
_COMPRESSION = 4  # level 6 saves a tenth of the size in four times the time
SCRIPTS = ("elements.js", "charts.js", "neighbourhood.js", "views.js")


def _text(pattern: str) -> str:
    (file,) = FOLDER.glob(pattern)
    return file.read_text(encoding="utf-8")


def _script() -> str:
    # The libraries' licence asks for its notice in every copy, and a report is one.
    parts = [
        f"/* {_text(f'vendor/{name}-LICENSE')}*/\n{_text(f'vendor/{name}-*.js')}"
        for name in LIBRARIES
    ]
    return "\n".join([*parts, *(_text(f"page/{name}") for name in SCRIPTS)])


def render(summary: dict[str, Any], data: dict[str, Any]) -> str:
    """`summary` is written as HTML, and can be read with no JavaScript; `data` is packed."""
    packed = orjson.dumps(data, default=tuple, option=orjson.OPT_SERIALIZE_NUMPY)
    script = _script()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = Template(_text("page/report.html"), autoescape=True, undefined=StrictUndefined)
    return template.render(
        summary=summary,
        data=base64.b64encode(gzip.compress(packed, _COMPRESSION, mtime=0)).decode(),
        style=_text("page/report.css"),
        script=script,
        script_hash=f"sha256-{digest}",
    )
