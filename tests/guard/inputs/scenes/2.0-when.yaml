pattern: [{use: herschel, at: [1, 10]}, {use: fx77}, {use: f117, flip: y, at: [24, 0]}]
start: {when: {find: herschel}, nth: 2}
output: second.rle
