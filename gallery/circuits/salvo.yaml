# A salvo that pulls a block, with its gliders numbered as they arrive
pattern: [{use: block}, {use: glider, at: [-10, -5]}, {use: glider, at: [-10, -15]},
          {use: glider, at: [-28, -23]}]
marks:
  - {cells: inputs, over: stable, fill: tint1, labels: order}
  - {cells: live, ghost: stable, legend: where the block ends up}
  - {arrow: [[-23, -17.5], [-12, -6.5]], dashed: true, text: the lane of 1 and 3}
style: ../book.yml
