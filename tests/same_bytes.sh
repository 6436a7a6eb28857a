#!/usr/bin/env bash
# usage: with-wine same_bytes.sh LINUX_BUILD WINDOWS_BUILD SHARED_FOLDER
#
# Shows that Linux and Windows can work together: they give the same bytes, take each other's results from a shared
# cache, and go on with each other's project folders. The real maps are tried if SHARED_FOLDER is there.
set -euo pipefail
linux=$(realpath "$1") windows=$(realpath "$2") shared=$(realpath -m "$3")
examples=$(realpath "$(dirname "$0")/../examples")
cd "$TMPDIR"

fail() {
    echo "same_bytes: $*" >&2
    exit 1
}
on_linux() { "$linux/$1" "${@:2}"; }
on_windows() { "$WINE" "$windows/$1.exe" "${@:2}"; }

! nm -A -u "$linux"/src/*/libdifbuild_*.a |
    grep -E ' (a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?)[fl]?$' ||
    fail "those functions round differently on each system; see src/base/data/elementary.h"
diff {"$linux","$windows"}/src/stages/code_versions.txt || fail "the stages' code versions differ"

# fresh EXAMPLE FOLDER
fresh() {
    cp -r "$examples/$1" "$2"
    find "$2" \( -name .difbuild -o -name dist -o -name '*.dif' \) -prune -exec rm -r {} +
}
# same FOLDER FOLDER
same() {
    diff -rq --exclude=.difbuild "$1" "$2" || fail "Linux and Windows differ"
}
# runs_nothing SYSTEM FOLDER [OPTION...]
runs_nothing() {
    "on_$1" difbuild -C "$2" --json "${@:3}" >events
    ! grep -F -e '"status":"ran"' -e '"severity":"error"' events || fail "$1 did that again in $2"
}

for folder in "$examples"/*/; do
    example=$(basename "$folder")
    for system in linux windows; do
        fresh "$example" "$example-$system"
        "on_$system" difbuild -C "$example-$system" --cache "$PWD/cache-$system" >"$system.log" 2>&1 ||
            fail "$(cat "$system.log")"
    done
    same "$example"-{linux,windows}
    for pair in 'linux windows' 'windows linux'; do
        read -r first second <<<"$pair"
        fresh "$example" "$example-$second-cached"
        runs_nothing "$second" "$example-$second-cached" --cache "$PWD/cache-$first"
        same "$example-$first" "$example-$second-cached"
        cp -r "$example-$first" "$example-moved-to-$second"
        runs_nothing "$second" "$example-moved-to-$second"
        same "$example-$first" "$example-moved-to-$second"
    done
done
echo "same_bytes: the examples are the same, and their caches and folders serve both systems"

for system in linux windows; do "on_$system" difbuild -C "village-$system" --lighting smooth >/dev/null; done
same village-{linux,windows}

[[ -d $shared ]] || exit 0
# compile SYSTEM [OPTION...] leaves every map's outputs and exit status in a folder of its own.
compile() {
    local map
    while IFS= read -r map; do
        mkdir -p "corpus-$1/$map"
        "on_$1" map2dif --missing-textures=placeholder --sealed-rooms=keep -o "corpus-$1/$map" "$shared/corpus/$map" \
            >/dev/null 2>&1 </dev/null || echo $? >"corpus-$1/$map/status"
    done < <(find "$shared/corpus" -iname '*.map' -printf '%P\n')
}
compile linux &
compile windows
wait $!
same corpus-{linux,windows}
echo "same_bytes: $(find corpus-linux -name '*.dif' | wc -l) of the corpus's $(find "$shared/corpus" -iname '*.map' | wc -l)" \
    "maps compile, to the same bytes on both systems, and the others fail alike"
