# holds: height cells 4x10
pattern: glider
view: 4x10
style: {cell_size: 20, max_height: 100, grid: false}
