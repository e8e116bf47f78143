pattern: diehard
style: {cell_size: 2}
output: out.gif
