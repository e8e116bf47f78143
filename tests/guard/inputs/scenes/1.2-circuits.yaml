style: {cell_size: 4}
panels:
  - pattern: [{use: p8-bouncer}, {use: glider, at: [-1, -8]}]
    marks:
      - {cells: {hull: {find: p8-bouncer}}, fill: tint1}
      - {cells: inputs, over: stable, fill: tint3, within: {outside: 3x3}}
      - {cells: outputs, ghost: first, color: accent2}
      - {cells: outputs, ghost: stable}
      - {ring: inputs, line_width: 2}
  - pattern: fumarole
    marks: [{cells: sparks}, {cells: live, ghost: 2}, {map: a, at: [3, 2], key: {a: {arrow: up-left}}}]
output: circuits.png
