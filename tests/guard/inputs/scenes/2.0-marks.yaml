pattern: [{use: block}, {use: glider, at: [-10, -5]}, {use: glider, at: [-10, -15]}]
style: {cell_size: 8}
marks:
  - {cells: [live, 2x2], except: inputs, over: 9, parts: {block: {find: block}, corner: [[4, 4]]}}
  - {cells: inputs, labels: order}
  - {outline: live, dashed: true}
  - {cells: {state: alive}}
  - {cells: {differs_from: block}}
  - {arrow: [[-10, -9], [0, 1]], text: a lane}
output: marks.png
