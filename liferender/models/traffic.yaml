# Cars on a ring road move right when there is room, and jams drift backwards (Wolfram's rule 184)
rule:
  states: {road: "#f1ece1", car: "#b5322a"}
  cases:
    - car -> road if at(1) == road
    - road -> car if at(-1) == car
dimensions: 1
pattern: {random: {car: 55%}, size: 200}
generations: 120
