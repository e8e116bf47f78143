# Three oscillators of period 2
generations: period
fps: 2
style: [textbook, {cell_size: 28}]
caption: "{name}"
expect: {period: 2}
panels: [{pattern: blinker}, {pattern: toad}, {pattern: beacon}]
output: 06-oscillators.gif
