version: 1

options: {target: mbg, long-properties: cut-silently}

interiors:
  - maps: levels/*.map
    textures: marble/data/interiors/skyway
    output-dir: marble/data/interiors/skyway

assets:
  - {rule: marble-level, map: levels/*.map, output-dir: marble/data/missions/custom}

bundles:
  skyway: {output: dist/skyway.zip, include: [marble/data/missions/custom/skyway.mis], layout: marbleland}
