# The names of the six tints and the six accents.
pattern: 6o!
view: 6x2
marks:
  - {cells: [[0, 0], [0, 1]], fill: tint1, color: accent1}
  - {cells: [[1, 0], [1, 1]], fill: tint2, color: accent2}
  - {cells: [[2, 0], [2, 1]], fill: tint3, color: accent3}
  - {cells: [[3, 0], [3, 1]], fill: tint4, color: accent4}
  - {cells: [[4, 0], [4, 1]], fill: tint5, color: accent5}
  - {cells: [[5, 0], [5, 1]], fill: tint6, color: accent6}
