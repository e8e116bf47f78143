# holds: times
pattern: diehard
start: 100
step: 4
generations: 10
fps: 30
loop: false
hold: {first: 0.5, last: 1}
style: {cell_size: 6}
output: [out.gif, out.webp, out.png]
