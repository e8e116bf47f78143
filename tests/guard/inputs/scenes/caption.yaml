# holds: frames seconds
pattern: figure-eight
generations: period
fps: 3
caption: "{name}\n{period} {generation} {population:,} {{}}"
style: {cell_size: 16, font_size: 14, text_color: navy}
output: [out.gif, out.png, out.svg, out.pdf]
