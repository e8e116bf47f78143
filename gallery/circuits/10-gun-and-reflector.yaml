# A gun feeds a reflector
pattern: [{use: gosper-glider-gun}, {use: p15-bouncer, at: [33, 26]}]
generations: period
marks:
  - {cells: live, over: stable, fill: tint1, legend: gun and reflector}
  - {cells: outputs, over: stable, fill: tint2, color: accent2, legend: output}
fps: 15
style: ../book.yml
