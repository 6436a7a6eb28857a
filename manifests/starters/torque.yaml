# Keep this file in the game's root, beside the mod folders.
version: 1

options:
  target: tge

# difbuild --profile final
profiles:
  final: {exhaustive-bsp: true, lighting: smooth}

interiors:
  # Each .dif is written beside its map. NAME_0.map to NAME_9.map are the levels of NAME.dif.
  # Textures are looked for in the map's folder and those above it.
  - maps: "**/*.map"

# bundles:
#   release: {output: dist/release.zip, include: [starter.fps/data/interiors]}
