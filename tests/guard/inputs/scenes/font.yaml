pattern: pulsar
caption: no
style: {cell_size: 10, font: ../font.ttf}
