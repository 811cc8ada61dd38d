"""Folders of pictures: finding the files, pairing them with sidecars, and following their changes."""
