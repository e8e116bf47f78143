# holds: times
pattern: gosper-glider-gun
generations: period
step: 2
style: [ember, {cell_size: 4}]
output: out.gif
