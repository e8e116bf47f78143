# Each cell sides with most of the cells around it, and borders grow smooth (after Vichniac, 1984)
rule:
  states: {blue: "#1f4e79", yellow: "#f4c04e"}
  range: 3
  cases:
    - blue -> yellow if count(yellow) > count(blue)
    - yellow -> blue if count(blue) > count(yellow)
pattern: {random: equal, size: 200x120}
generations: 60
