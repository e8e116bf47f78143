pattern: r-pentomino
generations: 120
panels:
  - {plot: [population, births], width: 230}
  - {plot: population, scale: log, width: 200}
