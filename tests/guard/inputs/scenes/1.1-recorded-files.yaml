# holds: cell_size 4x4 seconds
recording: ../recorded/step-*.csv
style: {cell_size: 4, trail: true}
output: [out.gif, out.csv]
