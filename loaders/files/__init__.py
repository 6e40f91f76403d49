"""From a path or URL to bytes, text, XML or RDF statements. Nothing here knows a record."""
