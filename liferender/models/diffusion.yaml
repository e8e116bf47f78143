# Heat that spreads: each cell moves towards the mean of its neighbours (after Fourier, 1822)
rule:
  neighborhood: von-neumann
  let: {rate: 0.8}
  next: self + rate * (mean(n) - self)
pattern: {use: {random: 50%, size: 20x20}, at: [20, 10]}
board: {size: 60x40, edges: wrap}
generations: 40
