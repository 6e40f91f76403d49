"""The term that Neo4j Browser opens on."""

from graph.store import Store
from loaders.records import UNDETERMINED, Term, base_language, term_key


def term_to_show(store: Store, text: str, language: str | None) -> Term | None:
    """The term as typed if there is one, else in another case; the best connected comes first."""
    key = term_key(text)
    found = store.read(
        """
        MATCH (t:Termloom:Term) WHERE t.key IN $keys AND coalesce(t.language IN $languages, true)
        RETURN t.key AS key, t.language AS language
        ORDER BY t.key <> $keys[0],
                 COUNT { (t)-[:SYNONYM_OF|ANTONYM_OF|LABEL_OF]-() } DESC, language
        LIMIT 1
        """,
        keys=[key, key.lower(), key.upper()],
        languages=[base_language(language), UNDETERMINED] if language else None,
    )
    return Term(**found[0]) if found else None
