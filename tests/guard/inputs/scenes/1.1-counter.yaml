# holds: times
pattern: glider
generations: 2
view: all
caption: "At {generation}"
style: [dark, {cell_size: 12, shape: circle}]
output: [out.gif, out.html, {path: animated.svg, animated: true}]
