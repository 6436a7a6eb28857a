# Every map in levels/ becomes a level for OpenMBU. To play, copy its zip to the game's marble/data/missions/custom.
version: 1

options:
  target: mbu
  long-properties: cut-silently  # The mission has the whole texts.
  lod-sets: false  # level_1.map and level_2.map are two levels.
  split: auto  # A level that is too large for one .dif gets several.
  # lighting: smooth  # Soft shadows, and a sun, a sky and smooth curves that worldspawn's keys set.

# difbuild --profile final
profiles:
  final: {exhaustive-bsp: true}

# To use the game's own textures, and leave them out of the zip:
# stock: [../OpenMBU]

interiors:
  - maps: levels/*.map
    textures: marble/data/missions/custom
    output: "marble/data/missions/custom/{stem}/{stem}.dif"

assets:
  - rule: marble-level
    map: levels/*.map
    output: "marble/data/missions/custom/{stem}/{stem}.mis"

# One for each level.
bundles:
  first: {output: dist/first.zip, include: [marble/data/missions/custom/first/first.mis], layout: openmbu}
