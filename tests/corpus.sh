#!/usr/bin/env bash
# Has the independent judges look at what map2dif makes of the real maps.
# usage: corpus.sh MAP2DIF SHARED_FOLDER
set -euo pipefail
map2dif=$1 shared=$2

"$shared/tools/corpus-check" "$map2dif"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
compile_and_verify() {
    local name log
    name=$scratch/$(basename "$1" .map)
    log=$name.log
    "$map2dif" --missing-textures=placeholder --sealed-rooms=keep -o "$scratch" "$1" >"$log" 2>&1 &&
        "$shared/tools/difcheck" verify "$name.dif" >"$log" 2>&1 && return
    echo "FAIL $1"
    tail "$log"
    return 1
}
export -f compile_and_verify
export map2dif shared scratch
# shellcheck disable=SC2016
find "$shared/corpus/quake" -name '*.map' -print0 | xargs -0 -n 1 -P "$(nproc)" bash -c 'compile_and_verify "$1"' -
echo "quake: $(find "$scratch" -name '*.dif' | wc -l) maps compiled and verified"
