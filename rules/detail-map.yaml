version: 1
summary: Bakes a tiled detail map into a texture
examples:
  - difbuild detail-map wall.png --detail grain.tga -o wall_detailed.png
  - difbuild detail-map wall.png --detail grain.tga --size 1024 --compression dxt1 -o wall.dds
  - difbuild detail-map wall.png --detail grain.tga --detail-output grain.dds --script detail.wdl
noun: texture
source: texture
source-kind: texture
outputs:
  baked: "{dir}/{stem}_detailed.{ext}"
  baked-mips: "{mips}"
  detail-copy: "{detail-output}"
  lit: "{preview}"
  materials: "{script}"
options:
  detail: {type: path, required: true, help: The detail map}
  scale: {type: number, list: true, default: [8], min: 0.001, max: 4096, help: "How often it repeats in the texture: one number, or across and down"}
  size: {type: integer, list: true, min: 1, max: 16384, help: "The result's width, or width and height; by default the texture's"}
  recentre: {type: bool, default: false, help: Shift the detail map so that its mean is mid-grey}
  mips: {type: path, help: Also write the result to this .dds}
  detail-output: {type: path, help: "Write the detail map as it was used; a .dds gets every mip level"}
  preview: {type: path, help: Write the result as the engine would light it}
  shadow: {type: path, help: A shadow map for the preview}
  vertex-light: {type: integer, list: true, min: 0, max: 255, help: "Light added in the preview: grey, or red, green and blue; by default 0 with a shadow map, else 128"}
  script: {type: path, help: Write a GameStudio script that applies the detail map at run time}
  material: {type: text, list: true, help: "The script's materials, each NAME or NAME=DETAIL_FILE; by default the texture's name"}
  compression: {type: choice, choices: [none, dxt1, dxt5], default: none, help: Of a .dds}
  quality: {type: integer, default: 92, min: 1, max: 100, help: Of a .jpg}
stages:
  - name: find
    run: detail_map_find
    does: the search for images
    scan: true
    options: [detail, shadow]
    gives: [detail-path, shadow-path]
  - name: bake
    run: detail_map_bake
    does: the baked texture
    needs: [source, source-path, output-path, detail-path, shadow-path]
    options: [scale, size, recentre, mips, detail-output, preview, vertex-light, compression, quality]
    gives: [baked, baked-mips, detail-copy, lit]
  - name: script
    run: detail_map_script
    does: the material script
    when: script
    needs: [source-path, detail-path]
    options: [scale, material, detail-output]
    gives: [materials]
