# holds: frames seconds
pattern:
  - {use: r-pentomino, color: accent1, halo: tint1}
  - {use: pi-heptomino, at: [9, 4], color: accent2, halo: tint2}
generations: 40
step: 4
marks: [{cells: {find: block}, follow: true, color: accent4, generations: [20, 40]}]
style: {cell_size: 3}
