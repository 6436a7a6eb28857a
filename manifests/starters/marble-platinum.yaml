# Every map in levels/ becomes a level for PlatinumQuest. To play, copy the folder platinum over the game's own.
version: 1

options:
  target: mbg
  long-properties: cut-silently  # The mission has the whole texts.
  lod-sets: false  # level_1.map and level_2.map are two levels.
  split: auto  # A level that is too large for one .dif gets several.
  # lighting: smooth  # Soft shadows, and a sun, a sky and smooth curves that worldspawn's keys set.

# difbuild --profile final
profiles:
  final: {exhaustive-bsp: true}

# To use the game's own textures and skies, and leave them out of the zip:
# stock: [../PlatinumQuest]

interiors:
  - maps: levels/*.map
    textures: platinum/data/interiors/custom
    output-dir: platinum/data/interiors/custom

assets:
  - rule: marble-level
    map: levels/*.map
    output-dir: platinum/data/missions/custom

# One for each level that you want to upload to Marbleland.
bundles:
  first: {output: dist/first.zip, include: [platinum/data/missions/custom/first.mis], layout: marbleland}
