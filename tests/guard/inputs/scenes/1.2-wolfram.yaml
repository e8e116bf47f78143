pattern: 2obo!
rule: {wolfram: 1599, states: 3, range: 2, totalistic: true}
generations: 12
output: [out.png, out.rle]
