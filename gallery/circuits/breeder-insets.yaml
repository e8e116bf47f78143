# Gosper's breeder, with two of its parts enlarged
pattern: breeder
margin: 30
panels:
  - {}
  - {detail_of: 0, inset: top-left, view: {x: 376, y: -3, width: 60, height: 42}, width: 31mm}
  - {detail_of: 0, inset: bottom-left, view: {x: -8, y: 148, width: 60, height: 42}, width: 31mm}
style: [../book.yml, {dpi: 348}]
