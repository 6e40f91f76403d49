"""`index`: the subjects of documents."""
