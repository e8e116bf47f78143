# The glider, and where it is heading
pattern: glider
view: {x: -1, y: -1, width: 7, height: 7}
marks: [{arrow: [[3, 3], [5, 5]]}]
style: ../book.yml
output: [08-glider.png, 08-glider.svg]
