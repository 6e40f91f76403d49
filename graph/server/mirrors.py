"""Where packages come from: the user's mirror settings, else the client libraries' defaults."""

import configparser
import os
from pathlib import Path

import platformdirs

from graph.errors import GraphError


def maven_repository() -> str:
    """TERMLOOM_MAVEN_MIRROR, else the mirror of `central` in Maven's settings, else Central."""
    mirror = os.environ.get("TERMLOOM_MAVEN_MIRROR") or _maven_settings_mirror()
    if mirror:
        return mirror.rstrip("/")

    from jgo.constants import MAVEN_CENTRAL_URL

    return MAVEN_CENTRAL_URL


def _maven_settings_mirror() -> str | None:
    from defusedxml import ElementTree

    settings = Path.home() / ".m2" / "settings.xml"
    if not settings.is_file():
        return None
    try:
        mirrors = ElementTree.parse(settings).iterfind("{*}mirrors/{*}mirror")
    except ElementTree.ParseError as error:
        raise GraphError(f"Maven's settings in {settings} cannot be read: {error}.") from error
    for mirror in mirrors:
        covered = {name.strip() for name in mirror.findtext("{*}mirrorOf", "").split(",")}
        if covered & {"central", "*", "external:*"} and "!central" not in covered:
            return mirror.findtext("{*}url", "").strip()
    return None


def python_indexes() -> list[str]:
    """The index that termloom, pip or uv is set to use. Empty means the default one."""
    for name in ("TERMLOOM_PYPI_MIRROR", "PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"):
        if index := os.environ.get(name):
            return [index]
    name = "pip.ini" if os.name == "nt" else "pip.conf"
    files = [
        Path("/etc", name),
        platformdirs.site_config_path("pip", appauthor=False) / name,
        Path.home() / ".pip" / name,
        Path.home() / ".config" / "pip" / name,
        platformdirs.user_config_path("pip", appauthor=False, roaming=True) / name,
        Path(os.environ.get("PIP_CONFIG_FILE", os.devnull)),
    ]
    settings = configparser.RawConfigParser()
    try:
        settings.read(files, encoding="locale")  # as pip does
    except (configparser.Error, UnicodeError) as error:
        raise GraphError(f"pip's settings cannot be read: {str(error).splitlines()[0]}") from error
    index = settings.get("global", "index-url", fallback="")
    return [index] if index else []
