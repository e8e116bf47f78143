# holds: times
pattern: .O. OOO
generations: stable
view: first
expect: {population: 12, stable_at: 9}
output: [out.gif, out.png]
