version: 1
assets:
  # Baked: the interior below takes its stone from this output.
  - rule: detail-map
    texture: art/stone.jpg
    detail: art/grain.tga
    scale: 4
    size: 512
    output: data/arch/stone.png
    mips: dist/stone.dds
    compression: dxt1
    shadow: art/shadow.png
    vertex-light: [40, 30, 10]
    preview: dist/stone_lit.jpg
    # At run time, in 3D GameStudio: these two go with the unbaked texture.
    detail-output: dist/grain.dds
    script: dist/detail.wdl
interiors:
  - maps: data/arch/arch.map
