pattern: gosper-glider-gun
start: 45
style: [header, {cell_size: 10}]
