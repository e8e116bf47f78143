# The Snark turns gliders: input in green, output in orange, each on its lane
pattern:
  - {use: snark}
  - {use: glider, at: [-13, -16]}
  - {use: glider, at: [-13, -16], generation: 144}
start: 168
view: {x: -11, y: -14, width: 46, height: 39}
marks:
  - {cells: spaceships, over: 88, generations: [0, 88], color: accent3, fill: tint3}
  - {cells: spaceships, follow: true, over: 100, generations: [112, 212], color: accent2, fill: tint2}
style: ../book.yml
output: [01-reflector.png, 01-reflector.svg]
