# holds: cells cell_size 24x16 times
pattern: {random: 0.35, size: 24x16}
board: {edges: wrap}
generations: 8
style: {cell_size: 5, grid: false}
output: [out.gif, out.csv]
