# Coins on squared paper.
extends: textbook
shape: circle
cell_size: 6mm
dpi: 120
