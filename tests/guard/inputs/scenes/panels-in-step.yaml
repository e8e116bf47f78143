# holds: times
generations: period
style: {cell_size: 8}
panels: [{pattern: toad}, {pattern: jam}, {pattern: glider}]
