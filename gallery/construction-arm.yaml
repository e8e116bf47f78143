# Von Neumann's automaton: two tapes drive an arm that builds five cells
pattern: construction-arm.rle
generations: 295
fps: 15
hold: {first: 1, last: 3}
style: {cell_size: 18, shape: rounded, shape_size: 0.9, grid: false, icons: true, font_size: 12}
legend: true
caption: Generation {generation}
output: construction-arm.gif
