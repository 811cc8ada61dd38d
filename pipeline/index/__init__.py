"""The memory-mapped snapshot that the site serves."""
