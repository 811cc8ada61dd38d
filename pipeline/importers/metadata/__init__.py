"""What pictures and their sidecars say of themselves: one module a standard."""
