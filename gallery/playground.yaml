# A playground: draw on the board, step it and run it, in the browser
pattern: gosper-glider-gun
title: Draw, and press play
style: aurora
generations: 90
fps: 15
output: [playground.png, {path: playground.html, interactive: true}]
