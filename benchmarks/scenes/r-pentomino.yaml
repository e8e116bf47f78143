pattern: r-pentomino
view: {x: -100, y: -75, width: 200, height: 150}
generations: 1200
fps: 20
style: {cell_size: 5, grid: {color: "#c8c8c8"}}
