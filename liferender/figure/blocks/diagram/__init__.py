"""Diagrams of rules."""
