# holds: cell_size 22x18 seconds
pattern:
  - {use: glider, phase: -1, color: input, halo: tint1}
  - {use: blinker, at: [12, 0]}
  - {use: block, at: [0, 10], generation: 2}
generations: 6
view: {x: -4, y: -4, width: 22, height: 18}
marks:
  - {cells: {find: blinker}, color: accent2}
  - {cells: still-lifes, color: accent3}
  - {halo: oscillators, fill: tint2}
  - {cells: spaceships, follow: true, over: 8, fill: tint4}
  - {cells: {object_at: [0, 10]}, fill: tint5}
  - {cells: {outside: {x: -3, y: -3, width: 20, height: 16}}, fill: silver}
  - {outline: live}
  - {ring: [13, 0], radius: 2}
  - {line: [[4, 10], [8, 10], [8, 6]]}
  - {map: "?? .?", at: [12, 8], key: {"?": {fill: gold}}}
expect: {census: {glider: 1, blinker: 1, block: 1}}
style: {cell_size: 6, palette: {input: "#009e73"}, border: gray}
