# holds: cells colors cell_size 5x3
pattern: 3o!
view: {x: -1, y: -1, width: 5, height: 3}
marks: [{cells: [[0, 0]], color: "#0072b2"}, {cells: [[3, 1]], fill: pink}]
style: {cell_size: 10, alive: firebrick, dead: "hsl(60, 100%, 97%)"}
output: [a.png, a.gif]
generations: 1
