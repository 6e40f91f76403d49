"""Running text: documents to index, and corpora to count."""
