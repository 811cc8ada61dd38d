"""The stored library: reading, editing, serving and backing it up."""
