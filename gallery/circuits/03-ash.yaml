# What the R-pentomino leaves: every object named, and its six gliders picked out
pattern: r-pentomino
start: 1103
style: [../book.yml, {grid: false, border: silver, cell_size: row}]
panels:
  - {view: all, margin: 24, caption: "{count[glider]} gliders escape", marks: [{outline: spaceships, color: accent1}]}
  - {view: core, margin: 5, detail_of: 0, labels: names, marks: [],
     caption: "{count[still-lifes]} still lifes and {count[blinker]} blinkers stay"}
expect: {census: {block: 8, glider: 6, beehive: 4, blinker: 4, boat: 1, loaf: 1, ship: 1}}
