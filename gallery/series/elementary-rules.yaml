# A poster of the 256 elementary rules
page: {size: A2 landscape, margin: 14mm}
title: The 256 elementary rules, each grown from one cell
style: {dpi: 138, font_size: 26pt}
pattern: O
dimensions: 1
generations: 40
caption: "Rule {rule}"
panels: [{vary: {rule: 0..255}, columns: 16, style: {font_size: 7pt}}]
output: ["{scene}.png", "built/{scene}.pdf"]
