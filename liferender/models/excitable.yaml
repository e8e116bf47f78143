# Waves in a medium that must rest after it fires, as heart muscle does (Greenberg and Hastings, 1978)
rule:
  states: phases
  neighborhood: circular
  range: 3
  let: {phases: 8, threshold: 4}
  cases:
    # State 0 is at rest, 1 is excited, and the others are recovering.
    - 0 -> 1 if count(n == 1) >= threshold
    - any -> (self + 1) % phases if self > 0
pattern: {random: equal, size: 200x120}
generations: 100
