# The whole handout, on A4 and as an exercise for the browser, made from the scenes beside it
page: {size: A4, margin: 14mm}
title: The Game of Life, with pencil and coins
footer: The Game of Life · page {page}
style: {markup: true, grayscale: true, grid: {color: "#909090"}, dpi: 120}
layout: rows
panels:
  - text: "Name: ______________________________        Date: ______________"
    style: {markup: false}
  - text: >-
      **Part one: life on a line.** A cell is alive (a black disc) or dead (empty), and has two neighbours,
      one on each side. The rule 1/2 says that a live cell *survives* if exactly 1 neighbour is alive, and that
      a dead cell is *born* if exactly 2 are. Every other cell is dead in the next generation. All cells change
      at once, so write each generation in a new row.
  - text: "**1.** Under each cell, write how many of its two neighbours are alive."
  - extends: 01-neighbors.yaml
  - text: "**2.** Here is the same row again. Use your counts to fill in the next four generations."
  - extends: 02-five-generations.yaml
  - text: "**3.** Crosses are quicker to draw than discs. Cover your last answer, and check it with crosses."
  - extends: 03-crossed-out.yaml
  - text: "**4.** Does this row ever die out? If so, in which generation?"
  - extends: 04-rule-1-2.yaml
  - text: "**5.** Under the rule 12/2 a cell survives with 1 or 2 live neighbours. What does this row settle into?"
  - extends: 05-rule-12-2.yaml
  - text: >-
      **6.** Now a cell survives with 1 neighbour and is born with 1 or 2, and the two ends of the row touch,
      as on a bracelet. After how many generations does the first row come back?
  - extends: 06-alternating.yaml
  - text: "**7.** Keep that rule, but let the row go on for ever. Grow these two cells, and describe the picture."
  - extends: 07-rule-1-12.yaml
  - text: >-
      **8.** Under the rule /1 no cell survives, and a cell is born if exactly 1 neighbour is alive.
      In which generations are there only two live cells?
  - extends: 08-rule-1.yaml
  - text: >-
      **Part two: life on a grid.** A cell now has eight neighbours, diagonal ones included. John Conway's rule
      is 23/3: a cell survives with 2 or 3 live neighbours, and is born with exactly 3. The number on an arrow
      says how many generations pass.
  - text: "**9.** Follow three cells in a line. Why might this pattern be called the *blinker*?"
  - extends: 09-blinker.yaml
  - text: "**10.** Here are four other ways for three cells to touch. Which of them lives for ever?"
  - extends: 10-three-cells.yaml
    columns: 6
    style: {cell_size: 4mm}
  - text: "**11.** Coins help you keep the old generation apart from the new. Play one step, and draw each stage."
  - extends: 11-pennies-and-dimes.yaml
    style: {alive: "#808080", cell_size: 6mm}
  - text: >-
      **12.** Play each shape of four cells with coins, for as many generations as its arrow says.
      Draw what you get. Which shapes end up the same?
  - extends: 12-tetrominoes.yaml
  - text: "**13.** Follow a V, an H and a slash for four generations. Which of them are still alive?"
  - extends: 13-letters.yaml
  - text: "**14.** This is the *glider*. Draw its next four generations. Where will it be in generation 40?"
  - extends: 14-glider.yaml
  - text: "**15.** Share the work in a group. In which generation does the *figure eight* first return?"
  - extends: 15-figure-eight.yaml
    columns: 5
    style: {cell_size: 2.4mm}
  - text: "**16.** Use a computer. The *pi-heptomino* settles in generation 173. Draw what is left, and count it."
  - extends: 16-pi.yaml
  - text: "**17.** Use a computer again. These *rabbits* breed for a very long time."
  - extends: 17-rabbits.yaml
output: [handout.pdf, "handout-page-{page}.png", {path: handout.html, interactive: true}]
