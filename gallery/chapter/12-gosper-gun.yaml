# Gosper's gun
pattern: gosper-glider-gun
caption: "{name}: {population} cells"
style: ../book.yml
expect: {population: 36}
output: [12-gosper-gun.png, 12-gosper-gun.pdf]
