"""Answer a question about one term or phrase."""

from termloom.workflows.lookup.entries import neighbours, show
from termloom.workflows.lookup.questions import ask
from termloom.workflows.lookup.related import related

__all__ = ["ask", "neighbours", "related", "show"]
