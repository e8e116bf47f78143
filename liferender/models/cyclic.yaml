# Each state is eaten by the next, and spirals take over (Fisch, Gravner and Griffeath, 1991)
rule:
  states: colors
  neighborhood: von-neumann
  let: {colors: 14, threshold: 1, eater: (self + 1) % colors}
  cases:
    - any -> eater if count(n == eater) >= threshold
pattern: {random: equal, size: 200x120}
generations: 300
