"""The synonym and antonym links that emerge in a speciality."""

from termloom.model.emergence.labels import LabelClass, classify_labels
from termloom.model.emergence.linking import emerge
from termloom.model.emergence.lookup import Lookup
from termloom.model.emergence.scoring import THRESHOLD
from termloom.model.emergence.terms.meanings import Meanings

__all__ = ["THRESHOLD", "LabelClass", "Lookup", "Meanings", "classify_labels", "emerge"]
