# holds: times
pattern: .O. OOO
generations: [0, 1, 4, 9]
view: all
margin: 3
output: [out.gif, "g{generation}.rle"]
