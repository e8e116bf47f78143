"""Puts pictures and cells into files, which are replaced whole or not at all."""
