panels: [toad, beacon, pentadecathlon]
view: uniform
caption: "{name}"
legend: true
marks: [{cells: rotor, color: accent2, fill: tint2, legend: rotor}]
style: [textbook, {cell_size: 5mm, max_width: 80mm}]
output: out.pdf
