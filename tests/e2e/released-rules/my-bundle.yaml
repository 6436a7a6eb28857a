version: 1
summary: Packs interiors, their textures and other files for shipping
source: none
outputs:
  bundle: dist/bundle.zip
options:
  include: {type: text, list: true, required: true, help: "Folders of interiors, files and patterns"}
stages:
  - name: bundle
    run: bundle
    does: packing
    needs: [output-path]
    options: [include]
    gives: [bundle]
