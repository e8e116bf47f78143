# An oscillator's rotor, stator and envelope
pattern: dinner-table
margin: 2
style: ../book.yml
panels:
  - {caption: "Rotor: cells that change", marks: [{cells: rotor, color: accent2, fill: tint2}]}
  - {caption: "Stator: cells that stay alive", marks: [{cells: stator, color: accent1}]}
  - {caption: "Envelope: all that ever live", marks: [{outline: live, over: period, color: accent3, fill: tint3}]}
output: [04-rotor-and-stator.png, 04-rotor-and-stator.svg]
