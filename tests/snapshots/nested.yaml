title: Ships and oscillators
footer: Two groups
letters: (a)
style: {cell_size: 9, border: gray}
caption: "{name}"
panels:
  - {title: Ships, panels: [glider, lwss]}
  - {pattern: toad, generations: 1, layout: strip, caption: "{population} cells"}
columns: 1
