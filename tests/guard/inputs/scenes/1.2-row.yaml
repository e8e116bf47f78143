# holds: width
pattern: r-pentomino
view: [each, trail]
panels: [{}, {start: 8}, {start: 20}]
width: 240
style: {cell_size: row, trail: true}
output: out.png
