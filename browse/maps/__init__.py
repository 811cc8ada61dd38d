"""The base map that needs no tile server."""
