"""The visitor's side: facet queries, pages and the read API."""
