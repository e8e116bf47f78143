# The Gosper gun in space and time: gliders peel off as it goes
pattern: gosper-glider-gun
layout: spacetime
generations: 120
style: [dark, {colormap: [deepskyblue, mediumorchid, tomato, gold], cell_size: 7}]
output: gun-stack.png
