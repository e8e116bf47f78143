"""Counts plotted against generation."""
