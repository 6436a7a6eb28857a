version: 1
summary: Packs interiors and missions, their textures and other files for shipping
source: none
outputs:
  bundle: dist/bundle.zip
options:
  include: {type: text, list: true, required: true, help: "Folders of interiors, files and patterns"}
  layout: {type: choice, choices: [game, marbleland, openmbu], default: game, help: "To unpack into the game, to upload to Marbleland, or as a level for OpenMBU"}
  target: {type: choice, choices: [tge, tribes2, mbg, mbu, t3d], default: tge, help: The engine of the interiors that difbuild did not build}
  stock: {type: path, list: true, help: "Games that players already have, in place of the manifest's"}
  interior-targets: {type: text, list: true}  # difbuild sets this: TARGET:PATH for each interior with another target.
stages:
  - name: bundle
    run: bundle
    does: packing
    needs: [output-path]
    options: [include, layout, target, stock, interior-targets]
    gives: [bundle]
