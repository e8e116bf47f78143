# Answer: play one generation with pennies and dimes
pattern: r-pentomino
layout: strip
style: [handout.yml, {cell_size: 7mm, alive: "#b4622d"}]
panels:
  - caption: Put a penny on each live cell.
  - caption: Turn over the pennies that will die.
    style: {fate: {dies: "#3a2417"}}
  - caption: Put a dime where a cell will be born.
    style: {fate: {dies: "#3a2417", born: "#b9bfc7"}}
  - caption: Clear the dead, and swap dimes for pennies.
    start: 1
reveal: all
output: [11-pennies-and-dimes-key.png, 11-pennies-and-dimes-key.pdf]
