version: 1
summary: Solves a painted layout with a Neverwinter Nights tileset, and joins its prefabs into a map
examples:
  - difbuild tileset town.layout.yaml -o town.map
  - difbuild tileset town.layout.yaml -o town.map --seed 7
noun: layout
source: layout
source-kind: layout
outputs:
  map: {path: "{dir}/{stem}.map", when: assemble}
  grid: "{dir}/{stem}.grid.txt"
options:
  seed: {type: text, help: "Chooses among the tiles that fit, in place of the layout's seed"}
  assemble: {type: bool, default: true, help: "With false, only the grid is written and no prefab is needed"}
stages:
  - name: solve
    run: tileset_solve
    does: the choice of tiles
    scan: true
    needs: [source, source-path]
    options: [seed]
    gives: [grid, plan, prefab-folder]
  - name: prefabs
    run: tileset_prefabs
    does: the search for prefabs
    scan: true
    when: assemble
    needs: [plan, prefab-folder]
    gives: [prefab-paths]
  - name: assemble
    run: tileset_assemble
    does: the assembly
    when: assemble
    needs: [plan, prefab-paths]
    gives: [map]
