# holds: width dpi
pattern: pulsar
width: 40mm
style: {dpi: 300, grid: {width: 0.25pt}}
output: [out.png, out.svg, out.pdf]
