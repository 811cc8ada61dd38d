"""CSV, TSV and Excel, as people save them."""
