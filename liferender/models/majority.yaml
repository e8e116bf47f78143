# Each cell sides with most of the cells around it, and borders grow smooth (after Vichniac, 1984)
rule:
  states: {nay: "#1f4e79", aye: "#f4c04e"}
  range: 3
  cases:
    - nay -> aye if count(aye) > count(nay)
    - aye -> nay if count(nay) > count(aye)
pattern: {random: equal, size: 200x120}
generations: 60
