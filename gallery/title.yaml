# A title that assembles itself from ash
pattern: {text: LIFE, height: 36}
reverse: true
keyframes:
  - {time: 0, generation: 0, view: {x: -18, y: -18, width: 128, height: 72}}
  - {time: 2.5, generation: 20}
  - {time: 9, generation: 541, view: {x: -50, y: -26, width: 192, height: 108}}
tween: true
hold: {first: 0.5, last: 2}
style: ember
output: ["{scene}.mp4", "{scene}.png"]
