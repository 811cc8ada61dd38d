"""Picture files: the originals, which are only ever read, and the thumbnails that are served."""
