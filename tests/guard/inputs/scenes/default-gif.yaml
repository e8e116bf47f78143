# holds: times
pattern: glider
generations: 6
