# holds: seconds
pattern: glider
generations: 1
fps: 1
hold: {first: 0.5}
style: {cell_size: 12}
caption: {0: "{rule}", 1: "{speed}"}
marks: [{ring: [1, 1], seconds: [1, 2]}]
output: timed.gif
