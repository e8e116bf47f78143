recording: {use: [[[1, 0], [0, 0]], [[0, 2], [0, 1]]], axes: yxt}
output: out.csv
