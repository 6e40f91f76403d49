"""What looks wrong or missing in a thesaurus: misplaced concepts, duplicates and mappings."""

from termloom.editor.audit.findings import Finding, likely_duplicates, mappings, misplaced_concepts

__all__ = ["Finding", "likely_duplicates", "mappings", "misplaced_concepts"]
