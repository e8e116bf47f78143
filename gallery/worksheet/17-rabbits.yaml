# Use a computer: how many cells do the rabbits leave?
pattern: rabbits
layout: strip
caption: "Generation {generation}: {population} cells"
style: [handout.yml, {cell_size: 2, shape: square, grid: false}]
panels:
  - view: first
  - {start: 17331, view: core, margin: 4, expect: {population: 1744}}
reveal: 1
output: [17-rabbits.png, 17-rabbits.pdf]
