rule: brians-brain
pattern:
  - {use: {random: equal, size: 9x3, seed: 4}}
  - {use: {random: {1: 40%, 2: 20%}, size: 9x3}, at: [0, 4]}
  - {use: "012", repeat: 3x2, at: [0, 8]}
  - {use: ../recorded/shot.pgm, size: 4x2, at: [0, 11]}
  - {use: ../recorded/shot.pgm, dither: true, at: [0, 14]}
output: out.rle
