# Three species, each of which beats one other (after May and Leonard, 1975)
rule:
  states: {rock: "#27385b", paper: "#f2e8d5", scissors: "#e2593b"}
  let: {threshold: 3}
  cases:
    - rock -> paper if count(paper) >= threshold
    - paper -> scissors if count(scissors) >= threshold
    - scissors -> rock if count(rock) >= threshold
pattern: {random: equal, size: 200x120}
generations: 200
