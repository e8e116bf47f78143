rule: {use: sandpile, next: self % 5 + sum(n // 5)}
pattern: [[300]]
start: stable
output: out.csv
