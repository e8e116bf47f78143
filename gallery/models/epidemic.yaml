# An epidemic under three rates of infection
rule: epidemic
generations: 250
plot: infected
vary: {rule.let.infection: [7%, 10%, 20%]}
layout: overlay
title: Flattening the curve
style: {dead: white}
output: epidemic.png
