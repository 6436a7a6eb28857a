version: 1

options: {target: tge}

profiles:
  final: {exhaustive-bsp: true, lighting: smooth}

interiors:
  # inn_0.map and inn_1.map are found to be the two levels of inn.dif.
  - maps: data/interiors/village/**/*.map

  # Levels listed by hand, and one that difbuild makes from the first.
  - output: data/interiors/village/mill/mill.dif
    lods:
      - {map: data/interiors/village/mill/mill.map, min-pixels: 120}
      - {generate: 0.4, min-pixels: 40}
      - {map: data/interiors/village/mill/mill_far.map, min-pixels: 10, low-detail: true}

bundles:
  village:
    output: dist/village.zip
    include: [data/interiors/village, data/missions/*.mis]
