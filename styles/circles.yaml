# A layer: round cells.
shape: circle
