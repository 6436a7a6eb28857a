version: 1
summary: Shuffles the monsters and pickups of a Doom WAD, keeping it playable
noun: WAD
source: wad
source-kind: wad
outputs:
  randomized: "{dir}/{stem}_random.{ext}"
  seed-record: "{dir}/{stem}.seed"
options:
  mode: {type: integer, default: 0, min: 0, max: 2, help: "0 rearranges each level's own things, 1 draws new ones, 2 draws them by weight"}
  seed: {type: text, help: "Any text; by default taken from the clock, once"}
  weights: {type: path, help: "For mode 2: lines of NAME WEIGHT"}
  iwad: {type: path, help: "For modes 1 and 2: the game's WAD, whose types may be drawn too"}
  keep-apart: {type: bool, default: false, help: "A monster gives way only to a monster, a pickup to a pickup"}
stages:
  - name: weights
    run: randomize_weights
    does: the weights
    scan: true
    options: [mode, weights, iwad]
    gives: [weight-table, iwad-path]
  - name: seed
    run: randomize_seed
    does: the seed
    needs: [output-path]
    options: [seed]
    gives: [seed-record]
  - name: randomize
    run: randomize_things
    does: the things
    needs: [source, weight-table, iwad-path, seed-record]
    options: [mode, keep-apart]
    gives: [randomized]
