"""What an editor's decisions do to a thesaurus and to its links: records in, records out."""

from termloom.decisions.amendments import apply_decisions
from termloom.decisions.links import decide_links

__all__ = ["apply_decisions", "decide_links"]
