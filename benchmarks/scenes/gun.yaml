pattern: gosper-glider-gun
view: {x: -2, y: -2, width: 60, height: 40}
generations: 300
fps: 20
style: [circles, inverted, {cell_size: 16, grid: false}]
