# The ant LLRR draws a figure that is symmetrical again and again
rule: {ant: LLRR}
start: 1000000
style: {cell_size: 5, grid: false}
output: ant.png
