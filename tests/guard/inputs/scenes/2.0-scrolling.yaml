# holds: cells cell_size 12x4 times
pattern: O
rule: W30
generations: 8
view: {x: -6, y: 2, width: 12, height: 4}
style: {cell_size: 4, grid: false}
output: [scrolling.gif, scrolling.png]
