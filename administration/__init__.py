"""The admin's side: runs, imports, photos, people and site settings, as pages and as an API."""
