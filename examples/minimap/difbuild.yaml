# The island is invented, and the log and the playtest are simulated.
version: 1
assets:
  # The patch beside the archive, Gull_Island_001.rfa, is read too. It holds the combat area.
  - rule: minimap
    level: levels/Gull_Island.rfa
    positions: logs/*.zxml
    style: heat
    output: dist/deaths.jpg
  - rule: minimap
    level: levels/Gull_Island.rfa
    objects: [control-points, soldier-spawns]
    positions: landmarks.csv
    output: dist/overview.png
  # An interior of this project, from above, with the roof cut away.
  - rule: minimap
    level: data/vault/vault.dif
    cut: 3
    positions: playtest.csv
    output: dist/playtest.png
interiors:
  - maps: data/vault/vault.map
