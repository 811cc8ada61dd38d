"""Executing the pipeline, and keeping the record of each run."""
