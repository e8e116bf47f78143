# holds: frames seconds
pattern: glider
generations: 2
style: {dead: transparent, alive: "rgba(200, 0, 0, 0.5)", cell_size: 8, grid: false}
output: [out.png, out.gif, out.webp, out.webm]
