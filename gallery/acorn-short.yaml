# The acorn's whole life as a 9:16 short
pattern: acorn
generations: auto
width: 1080
height: 1920
style: [aurora, safe]
title: The acorn
caption: "Generation {generation}\n{population} cells"
output: acorn-short.mp4
