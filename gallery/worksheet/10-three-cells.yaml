# What becomes of the other populations of three touching cells?
rule: 23/3
generations: 2
view: {x: -1, y: -1, width: 5, height: 5}
columns: 3
style: [handout.yml, {cell_size: 5mm}]
panels:
  - {pattern: OO O., layout: strip}
  - {pattern: O.. .O. ..O, layout: strip}
  - {pattern: O.O .O., layout: strip}
  - {pattern: OO. ..O, layout: strip}
reveal: 1
output: [10-three-cells.png, 10-three-cells.pdf]
