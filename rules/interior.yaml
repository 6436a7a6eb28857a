version: 1
summary: Compiles a .map, or a set of detail levels, into a Torque .dif
examples:
  - difbuild interior cottage_0.map --lighting smooth
noun: interior
source: maps
source-kind: lod
group: numbered
group-when: lod-sets
match: "**/*.map"
on-request: ["*.csx", "*.obj", "*.gltf", "*.glb"]
exclude: ["**/autosave/**", "**/*.autosave.map", "**/*-crash.map"]
uses: ["**/*.png", "**/*.jpg"]

outputs:
  dif: "{dir}/{stem}.dif"
  parts: {path: "{dir}/{stem}-*.dif", many: true, when: split=auto}
  flr: {path: "{dir}/{stem}.flr", when: nav-graph}
  images: {path: "{dir}/{stem}_image_*", many: true, when: embedded-images, or-source: ["*.gltf", "*.glb"]}
  points: {path: "{dir}/{stem}.pts", side: true}
  white: {path: "{dir}/WHITE.png", side: true}

options:
  target: {type: choice, choices: [tge, tribes2, mbg, mbu, t3d], default: tge, help: The engine that will load it}
  missing-textures: {type: choice, choices: [error, placeholder], default: error, help: What a texture that is not found leads to}
  sealed-rooms: {type: choice, choices: [drop, keep], default: drop, help: Whether a room without a portal is drawn}
  lighting: {type: choice, choices: [classic, smooth], default: classic, help: "As map2dif lights, or with soft shadows and bounce"}
  split: {type: choice, choices: [never, auto], default: never, help: "Whether a map that is past a limit becomes NAME.dif, NAME-2.dif and so on"}
  long-properties: {type: choice, choices: [auto, keep, cut, cut-silently], default: auto, help: Whether properties are cut to 31 characters; auto cuts them for engines that would crash}
  quirks: {type: choice, choices: [mend, keep], default: mend, help: "Whether special/NULL and textures seen edge on are mended, or drawn as the original draws them"}
  exhaustive-bsp: {type: bool, default: false, help: Rate every plane for a smaller BSP}
  low-detail: {type: bool, default: false, help: Skip the lights and leave every lightmap white}
  extrude: {type: bool, default: false, help: "Sweep the brushes by a player's size, to see where one fits"}
  preview: {type: bool, default: false, help: Store a picture in the .dif}
  nav-graph: {type: bool, default: false, help: "Also write NAME.flr, for the navigation graph"}
  mesh-scale: {type: number, min: 0.0001, max: 100000, default: 1, help: "World units for one of a mesh's own"}
  mesh-up: {type: choice, choices: [y, z], default: y, help: The axis of a mesh that points up}
  two-sided: {type: bool, default: false, help: Draw the faces of a mesh from behind too}
  embedded-images: {type: bool, default: false, help: Write out the images that glTF prefabs hold; those of a glTF source always are}
  textures: {type: path, help: "Where the texture search starts, in place of the map's folder"}
  stock: {type: path, list: true, help: "Games that players already have, where textures are looked for last"}
  search-parents: {type: bool, default: true, help: Whether the texture search goes on in parent folders}
  lod-sets: {type: bool, default: true, help: Whether name_0.map to name_9.map are the detail levels of one .dif}
  auto-lods: {type: bool, default: false, help: "Generate detail levels for a map that has none, and choose where each is drawn"}
  lod-error: {type: number, min: 0.05, max: 20, default: 0.5, help: "By how many pixels the levels of auto-lods may be off on screen"}
  min-pixels: {type: integer, min: 0, max: 2147483647, help: "Replaces the map's min_pixels"}
  level: {type: integer, min: 0, help: "Replaces the map's detail_number; set by a lods list"}
  generate: {type: number, min: 0.001, max: 1}

stages:
  - name: parse
    run: interior_parse
    each: source
    scan: true
    needs: [source, source-path]
    options: [extrude, quirks, textures, search-parents, stock, mesh-scale, mesh-up, two-sided]
    gives: [solids, shading, texturing, lights, collision, entities, texture-names, places, doors, levels, held-images]
    does: reading the map
  - name: embedded
    run: interior_embedded
    each: source
    scan: true
    when: held-images
    needs: [held-images, texture-names, output-path]
    gives: [texture-names, image-files]
    does: naming the embedded images
  - name: stock
    run: interior_stock
    each: source
    scan: true
    when: stock
    needs: [output-path]
    options: [target, stock]
    gives: [destination]
    does: where to look in the stock games
  - name: textures
    run: interior_textures
    each: [source, levels]
    scan: true
    needs: [texture-names, source-path, image-files, destination]
    options: [textures, search-parents]
    gives: [texture-sizes, textures-found]
    does: measuring textures
    affects: texture coordinates
  - name: bsp
    run: interior_bsp
    each: [source, doors, levels]
    needs: [solids]
    options: [exhaustive-bsp, sealed-rooms]
    gives: [bsp]
    does: the BSP and zones
  - name: surfaces
    run: interior_surfaces
    each: [source, doors, levels]
    needs: [solids, shading, bsp]
    options: [lighting]
    gives: [surfaces]
    does: surfaces
  - name: reduce
    run: interior_reduce
    each: source
    when: generate
    needs: [solids, shading, surfaces]
    options: [generate]
    gives: [solids, shading, surfaces, likeness]
    does: the generated level
  - name: carry-over
    run: interior_carry_over
    each: source
    when: generate
    needs: [likeness, texturing, lights, entities]
    options: [level]
    gives: [texturing, lights, entities]
    does: the generated level's textures and lights
  - name: light
    run: interior_light
    each: [source, doors, levels]
    needs: [solids, shading, surfaces, lights]
    options: [lighting, low-detail]
    gives: [sheets]
    does: lighting
  - name: chain
    run: interior_chain
    when: auto-lods
    needs: [solids, shading, surfaces, levels]
    options: [lod-error]
    gives: [chain]
    does: the generated levels
  - name: chain-looks
    run: interior_chain_looks
    when: chain
    needs: [chain, texturing, lights]
    options: [lighting, low-detail]
    gives: [chain-looks]
    does: the generated levels' textures and lighting
  - name: link
    run: interior_link
    needs: [solids, texturing, surfaces, sheets, collision, entities, texture-names, texture-sizes, doors, levels, chain, chain-looks]
    options: [target, missing-textures, long-properties, split, min-pixels, level, generate]
    gives: [dif, later-parts, points, uses-placeholder]
    does: texture coordinates, hulls and entities
  - name: parts
    run: interior_parts
    when: later-parts
    needs: [later-parts, output-path]
    gives: [parts]
    does: naming the parts
  - name: images
    run: interior_images
    when: image-files
    needs: [image-files]
    gives: [images]
    does: the embedded images
  - name: placeholder
    run: interior_placeholder
    when: uses-placeholder
    needs: [uses-placeholder, output-path]
    options: [target, stock]
    gives: [white]
    does: the placeholder texture
  - name: preview
    run: interior_preview
    when: preview
    needs: [dif, later-parts, output-path]
    options: [target, stock]
    gives: [dif]
    does: the stored picture
  - name: nav-graph
    run: interior_nav_graph
    when: nav-graph
    needs: [solids]
    gives: [flr]
    does: the .flr file
  - name: game-check
    run: interior_game_check
    check: true
    needs: [dif, later-parts, texture-sizes, textures-found, levels, output-path]
    options: [target, stock]
    does: searching as the game does
