# Follow the shapes V, H and / for four generations
generations: 4
columns: 5
view: {x: -2, y: -2, width: 9, height: 9}
style: [handout.yml, {cell_size: 3mm}]
panels:
  - {pattern: ..... O...O .O.O. ..O.., layout: strip}
  - {pattern: ..... .O.O. .OOO. .O.O., layout: strip}
  - {pattern: ....O ...O. ..O.. .O... O...., layout: strip}
reveal: 1
output: [13-letters.png, 13-letters.pdf]
