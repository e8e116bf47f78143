pattern: O
dimensions: 1
generations: 40
vary: {rule: 0..255}
title: The 256 elementary rules, each grown from one cell
caption: "Rule {rule}"
columns: 16
page: A2 landscape
style: {dpi: 160, font_size: 8pt}
output: ["{scene}.png", "built/{scene}.pdf"]
