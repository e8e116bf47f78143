# The conduit F117, shown until its output Herschel appears
pattern: [{use: f117}, {use: herschel, at: [2, 15]}]
generations: {when: {find: herschel}}
view: core
fps: 15
hold: {first: 1, last: 2}
marks:
  - {cells: live, over: {when: {find: herschel}}, except: outputs, fill: tint1, legend: the ground that it uses}
  - {cells: {find: herschel}, color: accent2, legend: Herschel}
caption: "Generation {generation}"
style: ../book.yml
output: conduit-to-output.gif
