rule: critters
pattern: {random: 0.3, size: 8x6}
start: 5
output: out.csv
