# The conduit Fx77, with a ghost where its output Herschel appears
pattern: [{use: fx77}, {use: herschel, at: [1, 10]}]
marks:
  - {cells: live, over: 77, fill: tint1, legend: the ground that it uses}
  - {cells: {find: herschel}, ghost: first, legend: output}
  - {cells: {find: herschel}, color: accent3, legend: input}
style: ../book.yml
