"""Reads what lives: patterns, rules, boards and recordings."""
