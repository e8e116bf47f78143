# The house style of the chapter and the circuits: a book with a column 120 mm wide.
extends: textbook
cell_size: 5mm
max_width: 120mm
font_size: 8.5pt
grid: {width: 0.4pt}
dpi: 192
