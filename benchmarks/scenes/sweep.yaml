# Not a scene: sweep_scenes.py lays each feature's keys over its plain twin's, and those over an input's.
inputs:
  small: {pattern: {random: 0.4, size: 12x12, seed: 34}, board: infinite}
  large: {pattern: {random: 0.3, size: 160x100, seed: 34}, board: infinite}
twins:
  still:
    plain: {start: 100, output: a.png}
    features:
      svg: {output: a.svg}
      pdf: {output: a.pdf}
      rle: {output: a.rle}
      csv: {output: a.csv}
      playground: {output: {path: a.html, interactive: true}}
      page: {page: A4, output: a.pdf}
      circles: {style: circles}
      hexagons: {style: {lattice: hexagonal}}
      rulers: {style: {rulers: true}}
      fate: {style: {fate: true}, legend: true}
      exposure: {style: {trail: {length: all}}}
      math: {title: "**Soup** $x^2$", style: {markup: true}}
      neighbors: {labels: neighbors, style: {cell_size: 12}}
      cases: {labels: cases, style: {cell_size: 12}}
      names: {labels: names}
      core: {view: core}
      stable: {start: stable}
      when: {start: {when: {x: 12, y: 4, width: 2, height: 4}}}
      strip: {layout: strip, generations: 3}
      stack: {layout: spacetime, generations: 10}
      diagram: {panels: [{}, {diagram: rule}]}
      detail: {panels: [{}, {detail_of: 0, view: 8x8, inset: top-right}]}
      vary: {vary: {variant: 1..4}}
      plot: {plot: [population, births], generations: 300}
      counts: {plot: ["count[block]", "count[blinker]", "count[glider]"], generations: 300}
      rotor: {marks: [{cells: rotor}]}
      sparks: {marks: [{cells: sparks}]}
      inputs: {marks: [{cells: inputs}]}
      outputs: {marks: [{cells: outputs}]}
      over: {marks: [{cells: live, over: 100}]}
      ghost: {marks: [{cells: live, ghost: 0}]}
      hull: {marks: [{outline: {hull: still-lifes}}]}
      generations rule: {rule: B2/S345/C4}
      isotropic rule: {rule: B2n3/S23-q}
      history rule: {rule: LifeHistory}
      larger rule: {rule: "R2,C0,M1,S6..9,B7..8,NM"}
      written rule: {rule: {states: 3, cases: [0 -> 1 if count(1) == 2, 1 -> 2, 2 -> 0]}}
      ant: {rule: {ant: RLR}}
  animation:
    plain: {generations: 60, output: a.gif}
    features:
      webp: {output: a.webp}
      mp4: {output: a.mp4}
      webm: {output: a.webm}
      frames: {output: frames/}
      player: {output: a.html}
      svg: {output: {path: a.svg, animated: true}}
      pdf: {output: {path: a.pdf, animated: true}}
      max_size: {output: {path: a.gif, max_size: 100KB}}
      auto: {generations: auto}
      trail: {style: {trail: true}}
      age: {style: {age: true}}
      aurora: {style: aurora}
      transparent: {style: {dead: transparent}}
      tween: {tween: 2}
      track: {view: track}
      keyframes: {generations: null, keyframes: [{time: 0, generation: 0, view: 8x8}, {time: 2, generation: 60, view: all}]}
      fade: {generations: 30, shots: [{}, {start: previous, transition: fade}]}
      caption: {caption: "{generation}: {population}"}
      count: {caption: "{count[glider]}"}
      plot: {panels: [{}, {plot: population}]}
      neighbors: {labels: neighbors, style: {cell_size: 12}}
      find: {marks: [{cells: {find: block}}]}
      still-lifes: {marks: [{cells: still-lifes}]}
      ring: {marks: [{ring: spaceships}]}
      halo: {marks: [{halo: live}]}
      outline: {marks: [{outline: live}]}
      follow: {marks: [{cells: 6x6, follow: true, color: red}]}
      differs_from: {marks: [{cells: {differs_from: glider}}]}
      seconds: {marks: [{box: 6x6, seconds: [1, 3]}]}
