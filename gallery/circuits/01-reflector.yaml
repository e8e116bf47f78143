# The Snark turns a glider through a right angle
pattern: [{use: snark}, {use: glider, at: [-9, -12]}]
marks:
  - {cells: {hull: {find: snark}}, fill: tint1, legend: Snark}
  - {cells: inputs, over: stable, fill: tint3, color: accent3, legend: input}
  - {cells: outputs, over: stable, fill: tint2}
  - {cells: outputs, ghost: first, color: accent2, legend: output}
style: ../book.yml
output: [01-reflector.png, 01-reflector.svg]
