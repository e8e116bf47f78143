# An exercise on a written rule, labelled with its own cases
rule:
  states: {ground: white, tree: "#8fce8f", fire: "#ff9d42", ash: "#c9c4bd"}
  neighborhood: von-neumann
  cases: [tree -> fire if count(fire) > 0, fire -> ash, ash -> tree if count(tree) >= 2]
pattern: {use: "TT.TT TFTT. TTT.T .TTAT TT.TT", key: {T: tree, F: fire, A: ash}}
board: 5x5
title: Each letter names the case that applies. Fill in the last two boards.
panels:
  - {diagram: rule}
  - {layout: strip, generations: 3, reveal: 2, labels: cases}
layout: rows
output: exercise.png
