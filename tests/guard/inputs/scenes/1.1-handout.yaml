# holds: width height pages
page: {size: A5, margin: 10mm}
title: "**Life** at $t = 0$"
footer: Page {page}
alt: A handout.
layout: rows
style: {markup: true, font: [../font.ttf], rulers: true}
panels:
  - text: Some *words*.
  - {extends: strip.yaml}
  - {plot: [population, births, deaths], pattern: toad, scale: log, page_break: true}
  - {diagram: rule}
output: [out.pdf, "page-{page}.png"]
