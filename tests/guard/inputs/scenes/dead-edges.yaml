# holds: cells 6x5
pattern: glider
board: {size: 6x5, edges: dead}
start: 16
output: [out.png, out.csv]
