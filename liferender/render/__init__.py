"""Runs a checked scene through plan, pictures and painters into its files."""
