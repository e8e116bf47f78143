# holds: width
style: film
width: 160
shots:
  - {title: Life, text: A game, duration: 0.5}
  - {pattern: blinker, generations: 1, caption: A blinker}
output: [out.mp4, out.pdf, {path: deck.pdf, animated: true}]
