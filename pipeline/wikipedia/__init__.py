"""Classifying Wikipedia articles by their structure (ClassTag, sections 4 and 5)."""
