version: 1
summary: Plots positions on the map of a Battlefield level or of an interior
examples:
  - difbuild minimap Berlin.rfa -o berlin.jpg
  - difbuild minimap Berlin.rfa --positions ev_14567-20040903_0139.xml --style heat -o deaths.png
  - difbuild minimap inn.dif --cut 2.5 --positions playtest.csv -o inn.png
noun: map
source: level
source-kind: level
outputs:
  plot: "{dir}/{stem}_minimap.png"
  figures: "{report}"
options:
  positions: {type: path, list: true, help: "CSV files and event logs, or patterns of them"}
  events: {type: text, list: true, default: [deaths], help: "What to take from logs: deaths, kills, team-kills, spawns, or an event's name or score type"}
  objects: {type: choice, list: true, choices: [control-points, soldier-spawns], help: The level's own objects to plot}
  swap-axes: {type: bool, default: false, help: Exchange east and north in the positions}
  style: {type: choice, choices: [markers, heat], default: markers, help: "A marker for each position, or how dense they lie"}
  radius: {type: number, min: 0.5, max: 256, help: "Of a marker or a position's heat, in pixels"}
  legend: {type: bool, default: true, help: Add a legend below the map}
  picture: {type: path, help: "The map's picture, in place of the level's own"}
  frame: {type: number, list: true, min: -1e9, max: 1e9, help: "What the picture shows: west, south, width, height"}
  size: {type: integer, default: 1024, min: 16, max: 4096, help: The longer side of an interior's picture}
  cut: {type: number, help: Leave out what is above this height of an interior}
  background: {type: text, default: "#303038", help: "What shows through a transparent map in a .jpg, as #RRGGBB"}
  quality: {type: integer, default: 92, min: 1, max: 100, help: Of a .jpg}
  report: {type: path, help: Write the frame and the counts to this JSON file}
stages:
  - name: find
    run: minimap_find
    does: the search for files
    scan: true
    needs: [source-path]
    options: [positions, picture, objects]
    gives: [files]
  - name: map
    run: minimap_map
    does: the picture and frame
    needs: [files]
    options: [frame, size, cut, objects]
    gives: [backdrop]
  - name: plot
    run: minimap_plot
    does: the plot
    needs: [files, backdrop, output-path]
    options: [events, swap-axes, style, radius, legend, background, quality, report]
    gives: [plot, figures]
