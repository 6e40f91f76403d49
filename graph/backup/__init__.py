"""All of termloom's nodes and the edges between them, as one file that any server can take."""

from graph.backup.file import check_backup, is_backup
from graph.backup.restoring import restore_backup
from graph.backup.writing import outside_edges, write_backup

__all__ = ["check_backup", "is_backup", "outside_edges", "restore_backup", "write_backup"]
