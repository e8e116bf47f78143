# A catalogue of every file in a folder
title: Some small still lifes
panels: [still-lifes/*.cells]
columns: 6
view: uniform
caption: "{name}\n{population} cells"
expect: {period: 1}
style: [textbook, {cell_size: 14}]
