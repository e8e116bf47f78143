# A layer: grid lines.
grid: true
