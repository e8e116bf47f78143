# A track of three conduits, with the ground that it uses shared out among them
pattern: [{use: herschel, at: [1, 10]}, {use: fx77}, {use: r64, flip: y, at: [25, -7]},
          {use: l112, flip: x, rotate: 90, at: [31, -25]}]
marks:
  - cells: live
    over: {when: {find: herschel}, nth: 3}
    parts: {Fx77: {find: fx77}, R64: {find: r64}, L112: {find: l112}}
    fill: tint5
    legend: gliders that escape
  - {cells: {find: herschel}, ghost: first, color: dimgray, legend: the Herschel after each}
style: ../book.yml
