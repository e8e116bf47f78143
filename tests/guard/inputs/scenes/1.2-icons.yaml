pattern: {use: "abcd", key: {a: 2, b: 3, c: 8, d: 1}}
rule: langtons-ant
style: {icons: true, cell_size: 16}
output: out.png
