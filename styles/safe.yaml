# A layer for video: text sized from the canvas, and a margin of 5% that text and subject keep out of.
safe: true
cell_size: fit
