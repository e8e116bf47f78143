pattern: {text: Life, height: 9}
rule: LifeSuper
start: 3
output: [out.png, out.rle]
