"""Marks and labels. `cells.py` changes how cells look, and `overlays.py` draws over them."""
