# Pigment cells help those near them and hinder those further off, which makes stripes (Young, 1984)
rule:
  states: {light: "#f0cf8e", dark: "#33221a"}
  neighborhood: circular
  let:
    inhibition: 0.35
    near: count(dark, range=3)
    far: count(dark, range=6) - near
  next: near > inhibition * far
pattern: {random: {dark: 5%}, size: 200x120}
generations: 10
