# The rules of Life in 45 seconds, as a video and as slides
style: [film, {shape: rounded, shape_size: 0.88}]
width: 1920
pattern: obo$b2o$bo!
view: {x: -4, y: -1, width: 11, height: 5}
shots:
  - {title: The Game of Life, text: One rule and five cases, duration: 3}
  - transition: fade
    duration: 5.5
    caption: {0: Each cell is alive or dead., 2.5: Its fate depends on its eight neighbours.}
    marks: [{neighbors_of: [1, 1], fill: tint1, seconds: [2.5, 5.5]}]
  - {transition: fade, duration: 3.5, caption: "With two or three live neighbours, a cell survives.", marks: [
      {neighbors_of: [2, 0], fill: tint1}, {cells: [[2, 0]], color: accent3}, {cells: [[2, 0]], labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "With fewer, it dies of loneliness.", marks: [
      {neighbors_of: [0, 0], fill: tint1}, {cells: [[0, 0]], color: accent2}, {cells: [[0, 0]], labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "With more, it dies of crowding.", marks: [
      {neighbors_of: [1, 1], fill: tint1}, {cells: [[1, 1]], color: accent2}, {cells: [[1, 1]], labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "A dead cell usually stays dead.", marks: [
      {neighbors_of: [1, 0], fill: tint1}, {cells: [[1, 0]], labels: neighbors}]}
  - {transition: fade, duration: 3.5, caption: "But with exactly three live neighbours, it is born.", marks: [
      {neighbors_of: [2, 2], fill: tint1}, {cells: {use: O, at: [2, 2]}, color: accent3}, {cells: [[2, 2]], labels: neighbors}]}
  - {transition: fade, duration: 5, caption: All cells change at once., generations: 3, tween: 20, hold: {first: 1}}
  - transition: fade
    duration: 5
    start: previous
    generations: 24
    tween: 3
    view: {x: -11, y: -4, width: 33, height: 15}
    caption: These five cells walk.
    marks: [{text: a glider, at: live}]
  - transition: fade
    duration: 9
    pattern: gosper-glider-gun
    generations: 120
    view: {x: -18, y: -3, width: 77, height: 35}
    caption: {0: Some patterns make gliders., 4: This gun fires them for ever.}
output: [explainer.mp4, built/explainer.pdf]
