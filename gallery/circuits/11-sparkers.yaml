# Four oscillators, with their sparks picked out
caption: "{name}"
marks: [{cells: sparks, color: accent2, legend: sparks}]
panels: [fumarole, hw-emulator, caterer, mold]
style: [../book.yml, {cell_size: row}]
