pattern: glider
generations: 2
layout: strip
reveal: 1
output: [question.csv, {path: question.html, interactive: true}]
