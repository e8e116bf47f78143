# A cell with four grains or more topples them onto its neighbours (Bak, Tang and Wiesenfeld, 1987)
rule:
  neighborhood: von-neumann
  next: self % 4 + sum(n // 4)
pattern: [[4000]]
generations: stable
