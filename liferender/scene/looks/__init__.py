"""Reads how things look: styles and their colours."""
