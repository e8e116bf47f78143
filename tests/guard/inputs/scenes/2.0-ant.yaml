rule: {ant: LRUN}
start: 200
output: out.csv
