# Three gliders, with their trails, make a pulsar
pattern:
  - {use: glider, at: [-7, -8], color: accent1}
  - {use: glider, rotate: 90, at: [8, -5], color: accent2}
  - {use: glider, phase: 3, rotate: 180, at: [3, 3], color: accent3}
layout: strip
style: ../book.yml
panels:
  - {view: trail, style: {trail: {lead_in: 24, length: 26}}}
  - {start: 64, view: all, margin: 2, expect: {census: {pulsar: 1}}}
