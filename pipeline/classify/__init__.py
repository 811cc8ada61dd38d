"""Giving each tag a category (ClassTag, section 6)."""
