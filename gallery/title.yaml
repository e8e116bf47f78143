# A title that assembles itself from ash
pattern: {text: LIFE, height: 40}
reverse: true
keyframes:
  - {time: 0, generation: 0, view: {x: -20, y: -20, width: 144, height: 81}}
  - {time: 2.5, generation: 20}
  - {time: 9, generation: 436, view: {x: -38, y: -31, width: 176, height: 99}}
tween: true
hold: {first: 0.5, last: 2}
style: ember
output: title.mp4
