#!/usr/bin/env bash
# Decompiles real interiors, compiles the maps again, and has the independent judge compare the two files in all but
# their lighting. By default it takes every .dif of the corpus. With KEEP set to a new folder, the maps stay there.
# usage: round-trip.sh PROGRAM_FOLDER SHARED_FOLDER [FILE.dif...]
set -euo pipefail
programs=$(realpath "$1") shared=$(realpath "$2")
art=$(realpath "$(dirname "$0")/../examples/village/data/interiors/village")
shift 2
scratch=${KEEP:-$(mktemp -d)}
[[ ${KEEP:-} ]] || trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"

# Only the images' sizes matter, and not every file comes with its images, so all get the example's.
lend_images() {
    local images=("$art"/*.png "$art"/*.jpg) count=0 name image
    {
        "$programs/difbuild" inspect old.dif | sed -n 's/^  textures: //p' | sed 's/, /\n/g'
        # In a folder, the original takes these for ordinary textures.
        printf '%s\n' null origin trigger
    } | sed -e 's|.*[/\\]||' -e '/^$/d' | tr '[:upper:]' '[:lower:]' | sort -u | while read -r name; do
        image=${images[count++ % ${#images[@]}]}
        ln -s "$image" "./$name.${image##*.}"
    done
}

decompile_and_compile() {
    "$programs/difbuild" decompile old.dif -o new.map >log 2>&1 || return
    local maps=(./new*.map) options=()
    # As a user would, on being told to.
    if grep -q sealed-rooms log; then options+=(--sealed-rooms=keep); fi
    "$programs/map2dif" "${options[@]}" -o again "${maps[0]}" >>log 2>&1
}

compare() {
    "$shared/tools/difcheck" compare --no-lighting "$@" old.dif again/new.dif >verdict 2>&1
}

fails_only_in() {
    awk -v names="^($1)$" '/FAIL/ { if ($2 ~ names) found = 1; else other = 1 } END { exit other || !found }' verdict
}

# map2dif_plus stores `classname`, groups and TrenchBroom's keys among the game entities, which no map can ask for.
differs_in_junk_entities_only() {
    awk -F '\t' -v name="${1#torque/}" '$2 == name && $3 == "map2dif_plus" { found = 1 } END { exit !found }' \
        "$shared/corpus/torque/index.tsv" && fails_only_in 'game_entities|entity_records'
}

# The corpus lists the references whose faces the judge does not find one by one even in a compile of the true source.
differs_as_true_source_does() {
    awk -F '\t' -v name="${1#torque/}" '
        NR == FNR { if ($2 == name) { map = $1; flags = $4 }; next }
        $1 == map && ($2 == "*" || $2 == flags) && $3 ~ /worst_face=inf|verify-only/ { found = 1 }
        END { exit !found }' "$shared"/corpus/torque/{index,allowances}.tsv && fails_only_in 'worst_face'
}

# Prints the verdict, and then the file's name.
round_trip() {
    local name=${1#"$shared"/corpus/}
    mkdir -p "$scratch/${name//\//-}/again"
    cd "$scratch/${name//\//-}"
    cp "$1" old.dif
    lend_images
    if ! decompile_and_compile; then
        echo "FAIL $name: $(tail -n 3 log)"
    elif compare; then
        echo "equal: $name"
    elif differs_in_junk_entities_only "$name"; then
        echo "equal but for map2dif_plus's game entities: $name"
    elif differs_as_true_source_does "$name"; then
        echo "equal but for worst_face, as with its true source: $name"
    elif grep -q 'reference cannot be compared' verdict && compare --surfaces-only; then
        echo "equal in its surfaces, which is all that the judge can read of it: $name"
    else
        echo "FAIL $name: $(grep FAIL verdict || tail -n 1 verdict)"
    fi
}

export -f lend_images decompile_and_compile compare fails_only_in differs_in_junk_entities_only \
    differs_as_true_source_does round_trip
export programs shared art scratch
# shellcheck disable=SC2016
if (($#)); then realpath -z "$@"; else find "$shared"/corpus/{torque,tribes2,constructor} -name '*.dif' -print0; fi |
    xargs -0 -r -n 1 -P "$(nproc)" bash -euc 'round_trip "$1"' - >"$scratch/results"
grep -v '^equal: ' "$scratch/results" || true
count() { grep -c "$1" "$scratch/results" || true; }
echo "round trip: $(count '^equal: ') equal, $(count '^equal ') equal in part, $(count '^FAIL ') failed"
[[ $(count '^FAIL ') == 0 && $(count '^equal') != 0 ]]
