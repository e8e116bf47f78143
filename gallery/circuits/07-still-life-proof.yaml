# A proof about still lifes, with lettered and unspecified cells
style: ../book.yml
view: {x: -1, y: -1, width: 6, height: 6}
marks: [{map: "CDE BAF", at: [1, 0], key: {A: {text: A, fill: tint5}}}]
panels:
  - pattern: {use: OOO, at: [1, 2]}
    marks: [{map: "?????? ??...? ??...? ??...? ?????? ??????", at: [-1, -1], key: {"?": {fill: gainsboro}}}, inherit]
    caption: A has three live neighbours. In a still life, one of A to F lives too, whatever the grey cells hold.
  - pattern: eater
    caption: In the eater, C lives, and keeps A from being born.
