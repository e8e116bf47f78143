# holds: cells cell_size 8x6
Pattern: |
  .O.
  ..O
  OOO
rule: 23/3
view: 8 × 6
start: 1_0
Style: {Shape: Circle, cell-size: 10, alive: 001100, grid: {colour: red}}
fps: null
