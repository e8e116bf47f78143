# Use a computer: how many cells do the rabbits leave?
pattern: rabbits
caption: "{name} start with {population} cells. How many are alive at generation 17,331?"
style: handout.yml
output: [17-rabbits.png, 17-rabbits.pdf]
