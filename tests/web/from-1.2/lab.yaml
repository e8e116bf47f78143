pattern: block
view: {x: -6, y: -6, width: 12, height: 12}
style: {cell_size: 20}
output: {path: lab.html, interactive: true}
