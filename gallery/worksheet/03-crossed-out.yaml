# The same five generations, with a cross for each live cell
pattern: .O.OO.OOO..OO
dimensions: 1
rule: 1/2
view: {x: -1, width: 16}
generations: 4
style: [handout.yml, {shape: cross, shape_size: 0.7}]
reveal: 1
output: [03-crossed-out.png, 03-crossed-out.pdf]
