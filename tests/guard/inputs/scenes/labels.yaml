pattern: glider
panels:
  - labels: neighbors
  - labels: cases
  - labels: {survives: S, lonely: ×, crowded: ×, stays_dead: "", born: +}
