"""Turns a `Picture` into pixels, SVG or PDF."""
