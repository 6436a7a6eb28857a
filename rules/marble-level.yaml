version: 1
summary: Writes the Marble Blast mission and thumbnail of a map
examples:
  - difbuild marble-level hill.map --dif marble/data/interiors/hill.dif -o marble/data/missions/custom/hill.mis
noun: level
source: map
source-kind: map
exclude: ["**/autosave/**", "**/*.autosave.map", "**/*-crash.map"]
follows: interior
outputs:
  mission: "{dir}/{stem}.mis"
  picture: {path: "{dir}/{stem}.jpg", when: thumbnail}
options:
  game: {type: choice, choices: [gold, platinum, openmbu], help: "By default OpenMBU for the target mbu, Platinum in a folder platinum, and otherwise Gold"}
  target: {type: choice, choices: [tge, tribes2, mbg, mbu, t3d], help: What the interior is built for; in a project this is known}
  stock: {type: path, list: true, help: "Games that players already have, where skies, interiors and shapes are looked for last"}
  dif: {type: path, help: The interior; by default the one that is built from the map}
  datablocks: {type: text, list: true, help: Datablocks that your game has besides the usual ones}
  thumbnail: {type: bool, default: true, help: "With false, a picture of your own can lie beside the mission"}
  azimuth: {type: number, min: -360, max: 360, help: "The bearing from which the thumbnail looks: 0 is from +y, and 90 from +x"}
stages:
  - name: interior
    run: marble_interior
    each: source
    scan: true
    needs: [source-path]
    options: [dif]
    gives: [interior]
    does: finding the interior
  - name: mission
    run: marble_mission
    each: source
    needs: [source, source-path, interior, output-path]
    options: [game, target, stock, datablocks]
    gives: [mission, interior-parts, landmarks]
    does: the mission
  - name: thumbnail
    run: marble_thumbnail
    each: source
    when: thumbnail
    needs: [interior-parts, landmarks]
    options: [azimuth]
    gives: [picture]
    does: the thumbnail
