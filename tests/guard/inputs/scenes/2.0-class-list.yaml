vary: {variant: ../recorded/pupils.txt}
pattern: {random: 45%, size: 5x4}
output: "{variant}.rle"
