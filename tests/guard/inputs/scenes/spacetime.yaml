# holds: seconds
pattern: O
dimensions: 1
rule: 30
generations: 12
layout: spacetime
reveal: 9
style: {cell_size: 6}
output: [out.png, out.gif]
