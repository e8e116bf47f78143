# holds: times
pattern: {random: 0.4, size: 7x7, seed: 2}
generations: 2
reverse: true
panels: [{variant: 3}]
vary: {variant: 1..5 by 4, rule: [B3/S23, B36/S23]}
output: ["series-{variant}-{rule}.rle", "series-{variant}-{rule}.gif"]
