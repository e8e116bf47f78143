# holds: width
pattern: o!
rule: B2o/S2m34H
view: {x: -3, y: -2, width: 7, height: 5}
width: 75
style: {lattice: hexagonal, shape: hexagon, cell_size: fit, shading: highest}
