pattern: {random: 0.35, size: 480x270, seed: 1}
board: {edges: wrap}
generations: 149
fps: 30
style: [inverted, {cell_size: 4}]
