version: 1
options: {lighting: smooth}
interiors:
  # Each map places the same two prefabs, and shows one lighting control. The manual's pictures are made like this:
  #   difbuild preview data/gallery/sun.map -o sun.jpg --size 240x160 --from 150,30 --daylight 0 --exposure 1.3
  - maps: data/gallery/*.map
