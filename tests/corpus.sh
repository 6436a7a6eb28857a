#!/usr/bin/env bash
# Has the independent judges look at what map2dif makes of the real maps.
# usage: corpus.sh MAP2DIF SHARED_FOLDER
set -euo pipefail
map2dif=$(realpath "$1") shared=$(realpath "$2")
targets=(tge tribes2 mbg mbu t3d)

"$shared/tools/corpus-check" "$map2dif"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Compiles a map for one target, and reads every file of it as that target's engine does.
# usage: compile_and_verify TARGET SAMPLES MAP [FLAG...]
compile_and_verify() {
    local target=$1 samples=$2 map=$3 out
    shift 3
    out=$(mktemp -d -p "$scratch")
    if "$map2dif" "$@" --target="$target" --split=auto --missing-textures=placeholder --sealed-rooms=keep \
        -o "$out" "$map" >"$out/log" 2>&1 &&
        "$shared/tools/difcheck" verify --engine "$target" --samples "$samples" "$out"/*.dif >"$out/log" 2>&1 &&
        ! grep -qF '[resource-layout]' "$out/log"; then
        rm -r "$out"
        return
    fi
    echo "FAIL $map for $target $*"
    tail "$out/log"
    return 1
}
export -f compile_and_verify
export map2dif shared scratch

# Each line is the arguments of one compile_and_verify. The shape is the same for every target, so it is sampled
# closely only once: by corpus-check for the Torque maps, and for tge for the others.
list_jobs() {
    local target map flags
    for target in "${targets[@]}"; do
        tail -n +2 torque/index.tsv | while IFS=$'\t' read -r map _ _ flags _; do
            [[ $flags == - ]] && flags=
            echo "$target 200 '$map' $flags" | sed 's/ *$//'
        done
        find quake -name '*.map' | sort | while read -r map; do
            echo "$target $([[ $target == tge ]] && echo 2000 || echo 200) '../$map'"
        done
    done
}

cd "$shared/corpus"
list_jobs >"$scratch/jobs"
cd torque
# shellcheck disable=SC2016
xargs -a "$scratch/jobs" -L 1 -P "$(nproc)" bash -c 'compile_and_verify "$@"' -
echo "targets: $(wc -l <"$scratch/jobs") compiles verified as their engines read them"
