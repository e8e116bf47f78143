# Two Wireworld clocks feed an exclusive-or gate
pattern: wireworld-xor
generations: period
fps: 6
style: {shape: rounded, shape_size: 0.9, grid: false}
output: wireworld.gif
