"""The admin's API, under /api/admin/."""
