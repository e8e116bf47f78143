# What one changed cell does to Rule 30
rule: W30
pattern: [{use: {random: 0.5, size: 129x1}}, {use: O, at: [50, 0]}]
board: {size: 129, edges: wrap}
marks:
  - cells: {differs_from: [{use: {random: 0.5, size: 129x1}}]}
    color: "#a02c00"
    fill: "#ff9a52"
    legend: cells that the change has flipped
style: [../book.yml, {grid: false, border: silver, alive: silver}]
