"""Scenes inside documents: the adapters for MkDocs and pandoc, and what they share with that for Sphinx."""
