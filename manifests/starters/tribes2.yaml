# Keep this file in the game's root. For another mod, change "base".
version: 1

options:
  target: tribes2

# difbuild --profile final
profiles:
  final: {exhaustive-bsp: true, lighting: smooth}

interiors:
  # A map's textures are in base/textures/NAME, where NAME is that of its first wad.
  - maps: src/**/*.map
    textures: base/textures
    output-dir: base/interiors

# An archive for players to drop into their base folder.
# bundles:
#   pack: {output: dist/z_pack.vl2, include: [base/interiors]}
