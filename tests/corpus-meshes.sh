#!/usr/bin/env bash
# Has the independent judge look at what map2dif makes of the real meshes. An error fails. So does a warning that rays
# miss faces or hit where there is none.
# usage: corpus-meshes.sh MAP2DIF SHARED_FOLDER
set -euo pipefail
map2dif=$1 shared=$2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
count=0
for mesh in "$shared"/corpus/constructor/meshes/*.obj; do
    name=$scratch/$(basename "$mesh" .obj)
    if ! { "$map2dif" -o "$scratch" "$mesh" && "$shared/tools/difcheck" verify --engine tge "$name.dif"; } >"$name.log" 2>&1 ||
        grep -qE '\[(solid-behind|ray-hole|hull-)' "$name.log"; then
        echo "FAIL $mesh"
        tail "$name.log"
        exit 1
    fi
    count=$((count + 1))
done
echo "meshes: $count compiled and verified"
