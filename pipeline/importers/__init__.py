"""Readers that turn users' files and services into photo records."""
