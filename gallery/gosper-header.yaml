# The Gosper gun as a chapter header
pattern: gosper-glider-gun
generations: period
fps: 15
view: {x: -17, y: -4, width: 80, height: 33}
style: [header, {cell_size: 14}]
output: [gosper-header.png, gosper-header.gif, gosper-header.mp4, gosper-header-frames/]
