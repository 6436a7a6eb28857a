# The layout of the Marble Blast kit for TrenchBroom. It builds interiors only; for whole levels, start from
# `difbuild init marble-gold`, `marble-platinum` or `openmbu`.
version: 1

options:
  target: mbg  # Gold and Platinum; mbu for OpenMBU.
  # To build maps whose textures are not all here:
  # missing-textures: placeholder

# difbuild --profile final
profiles:
  final: {exhaustive-bsp: true}

interiors:
  - maps: Maps/**/*.map
    textures: assets/textures
    # To build straight into the game:
    # output-dir: ../MarbleBlast/marble/data/interiors

# allow-outputs: [../MarbleBlast/marble/data/interiors]
