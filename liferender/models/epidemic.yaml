# A disease that spreads between neighbours, who then stay immune (after Kermack and McKendrick, 1927)
rule:
  states: {susceptible: "#f1ece1", infected: "#d7301f", recovered: "#7ea6c4"}
  let: {infection: 10%, recovery: 15%}
  cases:
    # Each infected neighbour has its own chance to pass it on.
    - susceptible -> infected with 1 - (1 - infection) ** count(infected)
    - infected -> recovered with recovery
pattern:
  - use: {random: {infected: 0.05%}, size: 200x120}
  - {use: "2o$2o!", at: [99, 59]} # so that even a small board has an outbreak
generations: 150
