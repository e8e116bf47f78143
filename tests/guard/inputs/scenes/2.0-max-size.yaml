pattern: r-pentomino
generations: 40
output: {path: max-size.gif, max_size: 20kB}
