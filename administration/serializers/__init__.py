"""What admins send and are shown. Pages and API both validate and act through these."""
