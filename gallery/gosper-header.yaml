# The Gosper gun as a chapter header
pattern: gosper-glider-gun
start: 90
generations: period
fps: 15
view: {x: -13, y: -3, width: 66, height: 30}
style: [header, {cell_size: 18}]
output: [gosper-header.png, gosper-header.gif, gosper-header.mp4, gosper-header-frames/]
