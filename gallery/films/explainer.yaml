# The rules of Life in 45 seconds, as a video and as slides
style: film
width: 1920
pattern: obo$b2o$bo!
view: {x: -5, y: -1, width: 13, height: 5}
shots:
  - {title: The Game of Life, text: One rule and five cases, duration: 3}
  - transition: fade
    duration: 5
    caption: {0: Each cell is alive or dead., 2.5: Its fate depends on its eight neighbours.}
    marks: [{neighbors_of: [1, 1], fill: tint1}]
  - {transition: fade, duration: 3.5, caption: "With two or three live neighbours, a cell survives.",
     marks: [{neighbors_of: [2, 0], fill: tint1}, {cells: [[2, 0]], color: accent3, labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "With fewer, it dies of loneliness.",
     marks: [{neighbors_of: [0, 0], fill: tint1}, {cells: [[0, 0]], color: accent2, labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "With more, it dies of crowding.",
     marks: [{neighbors_of: [1, 1], fill: tint1}, {cells: [[1, 1]], color: accent2, labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "An empty cell usually stays dead,",
     marks: [{neighbors_of: [1, 0], fill: tint1}, {cells: [[1, 0]], labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "but with exactly three neighbours, a cell is born.",
     marks: [{neighbors_of: [2, 2], fill: tint1}, {cells: [[2, 2]], fill: accent3, labels: neighbors}]}
  - transition: fade
    generations: 4
    tween: 12
    duration: 4.5
    hold: {first: 1}
    caption: All cells change at once.
  - transition: fade
    start: previous
    generations: 32
    duration: 5
    view: {x: -8, y: -1, width: 31, height: 15}
    caption: These five cells walk.
    marks: [{text: a glider, at: live}]
  - {transition: fade, pattern: gosper-glider-gun, generations: 120, duration: 7, caption: And a gun makes gliders for ever.,
     view: {x: -20, y: -3, width: 80, height: 36}}
  - {transition: fade, title: "What will you find?", duration: 3}
output: [explainer.mp4, built/explainer.pdf]
