# A track of three conduits, each on its own tint
pattern: [{use: herschel, at: [1, 10]}, {use: fx77}, {use: r64, flip: y, at: [25, -7]},
          {use: l112, flip: x, rotate: 90, at: [31, -25]}]
marks:
  - {cells: {hull: {find: fx77}}, fill: tint1, legend: Fx77}
  - {cells: {hull: {find: r64}}, fill: tint3, legend: R64}
  - {cells: {hull: {find: l112}}, fill: tint4, legend: L112}
  - {cells: {find: herschel}, ghost: first, color: accent2, legend: the Herschel after each}
style: ../book.yml
