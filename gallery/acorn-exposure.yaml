# The acorn's 5,206 generations as one long exposure: blue is early, and orange late
pattern: acorn
start: 5206
style:
  - ember
  - trail: {length: all, colors: ["#e8832a", "#cf3a45", "#85207a", "#3a2c8e", "#14507a"]}
output: acorn-exposure.png
