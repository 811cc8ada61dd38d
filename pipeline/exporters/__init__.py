"""Writers that take photos, tags and trees out again."""
