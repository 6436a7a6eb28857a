# The layout becomes a map, and the map an interior, in one run.
version: 1
assets:
  - {rule: tileset, layout: hamlet.layout.yaml, output: data/hamlet/hamlet.map}
interiors:
  - maps: data/hamlet/*.map
