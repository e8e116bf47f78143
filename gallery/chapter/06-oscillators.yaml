# Three oscillators of period 2
generations: period
fps: 2
style: ../book.yml
caption: "{name}"
view: uniform
expect: {period: 2}
panels: [{pattern: blinker}, {pattern: toad}, {pattern: beacon}]
output: 06-oscillators.gif
