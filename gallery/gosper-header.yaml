pattern: gosper-glider-gun
start: 90
style: ember
output: [gosper-header.png, gosper-header.gif, gosper-header.mp4, gosper-header-frames/]
