"""CSV, TSV and XLSX as people save them, to rows under a header."""
