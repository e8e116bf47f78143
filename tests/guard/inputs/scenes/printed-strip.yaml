# holds: width
pattern: glider
generations: 4
layout: strip
width: 120mm
style: textbook
output: [out.png, out.svg, out.pdf]
