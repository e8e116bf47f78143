# The space rake, followed through one period, with its gliders in colour
pattern: space-rake
generations: period
view: follow
margin: 2
marks: [{cells: {find: glider}, color: accent1}]
fps: 12
style: ../book.yml
