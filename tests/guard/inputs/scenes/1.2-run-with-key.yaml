# holds: cells cell_size 2x2 times
recording: {use: "Generation 0\nLD\nDL\nGeneration 5\nDL\nLL\n", key: {L: 2, D: 1}}
style: {colormap: {colors: [white, teal], range: [0, 2]}, cell_size: 4}
output: [out.gif, "out-{generation}.csv"]
