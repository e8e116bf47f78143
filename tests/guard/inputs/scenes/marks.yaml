# holds: cell_size 20x10
pattern: [{use: glider, at: [1, 1]}, {use: beehive, at: [14, 1]}]
view: 20x10
generations: 2
style: {cell_size: 12}
marks:
  - {cells: {x: 1, y: 1, width: 3, height: 3}, color: "#0072b2"}
  - {cells: {use: glider, at: [6, 6]}, color: "#b7d7ec"}
  - {cells: [[0, 9], [1, 9]], fill: pink, generations: [1, 1]}
  - {arrow: [[4, 4], [6, 6]]}
  - {halo: {x: 14, y: 1, width: 4, height: 3}, fill: "#d2ffd2"}
  - {neighbors_of: [17, 7], fill: "#ffffc0"}
  - {box: {x: 16, y: 6, width: 3, height: 3}}
output: frames/
