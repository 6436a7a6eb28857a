version: 1
summary: Compiles a .map, or a set of detail levels, into a Torque .dif
examples:
  - difbuild interior cottage_0.map --lighting smooth
noun: interior
source: maps
source-kind: lod
group: numbered
match: "**/*.map"
exclude: ["**/autosave/**", "**/*.autosave.map", "**/*-crash.map"]
uses: ["**/*.png", "**/*.jpg"]

outputs:
  dif: "{dir}/{stem}.dif"
  flr: {path: "{dir}/{stem}.flr", when: nav-graph}
  points: {path: "{dir}/{stem}.pts", side: true}
  white: {path: "{dir}/WHITE.png", side: true}

options:
  target: {type: choice, choices: [tge, mbg, mbu, t3d], default: tge, help: The engine that will load it}
  missing-textures: {type: choice, choices: [error, placeholder], default: error, help: What a texture that is not found leads to}
  sealed-rooms: {type: choice, choices: [drop, keep], default: drop, help: Whether a room without a portal is drawn}
  lighting: {type: choice, choices: [classic, smooth], default: classic, help: "As map2dif lights, or with soft shadows and bounce"}
  long-properties: {type: choice, choices: [keep, cut], default: keep, help: Whether properties are cut to the 31 characters that TGE can load}
  exhaustive-bsp: {type: bool, default: false, help: Rate every plane for a smaller BSP}
  low-detail: {type: bool, default: false, help: Skip the lights and leave every lightmap white}
  extrude: {type: bool, default: false, help: "Sweep the brushes by a player's size, to see where one fits"}
  preview: {type: bool, default: false, help: Store a picture in the .dif}
  nav-graph: {type: bool, default: false, help: "Also write NAME.flr, for the navigation graph"}
  textures: {type: path, help: "Where the texture search starts, in place of the map's folder"}
  search-parents: {type: bool, default: true, help: Whether the texture search goes on in parent folders}
  min-pixels: {type: integer, min: 0, max: 2147483647, help: "Replaces the map's min_pixels"}
  level: {type: integer, min: 0, help: "Replaces the map's detail_number; set by a lods list"}
  generate: {type: number, min: 0.001, max: 1}

stages:
  - name: parse
    run: interior_parse
    each: source
    scan: true
    needs: [source]
    options: [extrude, long-properties]
    gives: [solids, shading, texturing, lights, collision, entities, texture-names, places, doors]
    does: reading the map
  - name: textures
    run: interior_textures
    each: source
    scan: true
    needs: [texture-names, source-path]
    options: [textures, search-parents]
    gives: [texture-sizes, textures-found]
    does: measuring textures
    affects: texture coordinates
  - name: bsp
    run: interior_bsp
    each: [source, doors]
    needs: [solids]
    options: [exhaustive-bsp, sealed-rooms]
    gives: [bsp]
    does: the BSP and zones
  - name: surfaces
    run: interior_surfaces
    each: [source, doors]
    needs: [solids, shading, bsp]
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
    each: [source, doors]
    needs: [solids, shading, surfaces, lights]
    options: [lighting, low-detail]
    gives: [sheets]
    does: lighting
  - name: link
    run: interior_link
    needs: [solids, texturing, surfaces, sheets, collision, entities, texture-names, texture-sizes, doors]
    options: [target, missing-textures, min-pixels, level]
    gives: [dif, points, uses-placeholder]
    does: texture coordinates, hulls and entities
  - name: placeholder
    run: interior_placeholder
    when: uses-placeholder
    needs: [uses-placeholder, output-path]
    gives: [white]
    does: the placeholder texture
  - name: preview
    run: interior_preview
    when: preview
    needs: [dif, output-path]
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
    needs: [dif, textures-found, output-path]
    does: searching as the game does
