# Each voter takes the opinion of a neighbour at random (Clifford and Sudbury, 1973; Holley and Liggett, 1975)
rule:
  states: {nay: "#1f4e79", aye: "#f4c04e"}
  next: pick(n)
pattern: {random: equal, size: 120x80}
generations: 300
