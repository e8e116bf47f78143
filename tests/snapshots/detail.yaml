pattern: gosper-glider-gun
panels:
  - {width: 190}
  - {detail_of: 0, view: {x: 10, y: 2, width: 8, height: 7}, width: 100, labels: neighbors}
