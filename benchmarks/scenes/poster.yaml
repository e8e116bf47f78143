pattern: O
dimensions: 1
generations: 40
vary: {rule: 0..255}
caption: "Rule {rule}"
columns: 16
page: A2 landscape
