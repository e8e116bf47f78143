# Gosper's breeder, with two of its parts enlarged
pattern: breeder
margin: 60
panels:
  - {}
  - {detail_of: 0, inset: top-left, view: {x: 364, y: -3, width: 72, height: 42}}
  - {detail_of: 0, inset: bottom-left, view: {x: -14, y: 148, width: 72, height: 42}}
style: [../book.yml, {border: silver}]
