pattern: r-pentomino
start: 200
view: core
style: {cell_size: 3}
output: out.png
