style: {markup: true, font_size: 15}
width: 280
text: '**Speed** is $\frac{c}{4}$, and *growth* is $\sum_{t=0}^{n} t^2 \le \sqrt{x_i}$.'
