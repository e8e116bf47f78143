# A cell and its eight neighbours
view: 5x5
style: [../book.yml, {grid: {color: "#808080"}}]
marks:
  - {neighbors_of: [2, 2], fill: "#8ec5f0"}
  - {cells: [[2, 2]], fill: "#1f9d6b"}
output: [02-neighborhood.png, 02-neighborhood.svg]
