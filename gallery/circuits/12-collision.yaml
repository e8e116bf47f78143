# Two gliders at the moment before impact, with their trails and what they will make
pattern: [{use: glider}, {use: glider, phase: 1, rotate: 90, at: [4, -1]}]
view: trail
marks: [{cells: live, ghost: stable, legend: what they make}]
style: [../book.yml, {trail: {lead_in: 32, length: 34, colors: ["#ffc9a0", transparent]}}]
