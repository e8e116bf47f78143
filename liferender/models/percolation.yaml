# Water that seeps down through porous rock (Broadbent and Hammersley, 1957)
rule:
  states: {rock: "#3b332c", pore: "#e6dcc8", water: "#1f8fe0"}
  neighborhood: von-neumann
  cases:
    - pore -> water if count(water) > 0
pattern:
  - use: {random: {pore: 62%}, size: 200x120}
  - use: {random: {water: 100%}, size: 200x1}
board: {edges: dead}
generations: 190
