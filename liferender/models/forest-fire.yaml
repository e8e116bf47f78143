# A forest that grows, is struck by lightning, and burns (Drossel and Schwabl, 1992)
rule:
  states: {empty: "#1d1a16", tree: "#3f8f4f", fire: "#ffb02e"}
  neighborhood: von-neumann
  let: {growth: 0.5%, lightning: 0.002%}
  cases:
    - tree -> fire if count(fire) > 0
    - tree -> fire with lightning
    - fire -> empty
    - empty -> tree with growth
pattern: {random: {tree: 45%}, size: 200x120}
generations: 500
