"""Vocabularies that seed the trees: SKOS and Lightroom keyword lists."""
