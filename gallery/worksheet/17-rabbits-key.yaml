# Answer: the rabbits at generations 0 and 17,331
pattern: rabbits
layout: strip
style: [handout.yml, {cell_size: 2, shape: square, grid: false}]
panels:
  - margin: 15
    style: {dead: "#f0f0f0"}
    caption: "{population} cells"
  - start: 17331
    view: core
    margin: 8
    style: {dead: "#f0f0f0"}
    caption: "{population:,} cells, counting the gliders that have flown away"
    expect: {population: 1744}
output: [17-rabbits-key.png, 17-rabbits-key.pdf]
