# A full-HD soup on a torus, with trails
pattern: {random: 0.35, size: 192x108, seed: 7}
board: {edges: wrap}
start: 40
generations: 240
fps: 30
width: 1920
height: 1080
style: ember
output: soup-1080p.mp4
