rule:
  name: fires
  states: {empty: black, tree: green, fire: orange}
  neighborhood: circular
  range: 2
  seed: 5
  let: {growth: 10%}
  cases: [tree -> fire if count(fire) > 2, tree -> pick(n) with 5%, fire -> empty, empty -> tree with growth]
pattern: {random: {tree: 50%, fire: 5%}, size: 12x8}
start: 6
output: out.csv
