"""A graph with its cache, and the way in to what has been learned from it."""

from termloom.workspace.workspace import NOTHING_BUILT, Workspace

__all__ = ["NOTHING_BUILT", "Workspace"]
