recording: {use: [../recorded/shot.pgm], size: 4x2}
output: out.csv
