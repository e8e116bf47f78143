# Five cells take 1,103 generations to settle
pattern: r-pentomino
generations: 1200
step: 2
fps: 25
hold: {first: 1, last: 2}
caption: "Generation {generation}: {population} cells"
style: [../book.yml, {grid: {color: "#e6e6e6"}}]
expect: {stable_at: 1103, population: 116}
output: 11-r-pentomino-run.gif
