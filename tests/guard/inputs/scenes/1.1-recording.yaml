# holds: cells cell_size 3x2 times
recording: [[[0, 1, 2], [3, 0, 0]], [[1, 1, 0], [0, 0, 3]], [[0, 0, 0], [2, 2, 1]]]
style: {cell_size: 4}
output: [out.gif, out.html]
