pattern: glider
view: 12x6
marks:
  - {text: later, at: [7.5, 3], fill: yellow, color: red}
  - {cells: [[2, 2], [0, 2]], labels: neighbors}
