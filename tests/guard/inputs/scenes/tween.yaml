# holds: frames seconds
pattern: xq4_153
generations: period
view: follow
fps: 4
tween: 3
expect: {period: 4}
style: {shape: rounded, cell_size: 14}
output: out.gif
