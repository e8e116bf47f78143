pattern: [{use: boat, at: [1, 2], halo: tint1}, {use: toad, at: [12, 2], color: accent2}]
view: 18x8
style: [textbook, {cell_size: 14, rulers: true}]
marks:
  - {outline: {find: boat}, color: accent1}
  - {cells: rotor, over: period, fill: tint2}
  - {ring: [13.5, 2.5], radius: 2.8}
  - {map: "?AB ??C", at: [6, 2], key: {"?": {fill: tint3}}}
  - {arrow: [[2, 5.5], [2, 6.5], [9, 6.5]]}
  - {text: "Generation {generation}", at: top, font_size: 11}
output: [out.png, out.svg, out.pdf]
