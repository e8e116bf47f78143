# A class set: 30 worksheets, all different
vary: {variant: 1..30}
page: A4
title: "Sheet {variant}: draw the next two generations"
style: [textbook, {cell_size: 6mm}]
pattern: {random: 45%, size: 4x4}
view: {x: -2, y: -2, width: 8, height: 8}
reveal: 1
panels: [{vary: {pattern.seed: 1..4}, generations: 2, layout: strip, columns: 3}]
output: built/worksheets.pdf
