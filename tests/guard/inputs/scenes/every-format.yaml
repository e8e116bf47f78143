# holds: frames seconds
pattern: bo$2bo$3o!
generations: 4
style: {cell_size: 9}
output: [a.png, a.svg, a.pdf, a.gif, a.webp, a.mp4, a.webm, a.rle, a.csv, "f{frame:03}.png", "deep/g{generation}.svg", "{scene}-{generation}.csv", "{{x}}.png"]
