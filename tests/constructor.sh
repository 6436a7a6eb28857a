#!/usr/bin/env bash
# Has the independent judge compare real Constructor scenes with what Constructor itself made of them.
# usage: constructor.sh MAP2DIF SHARED_FOLDER
set -euo pipefail
map2dif=$1 samples=$2/corpus/constructor difcheck=$2/tools/difcheck

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
quietly() {
    "$@" >"$scratch/log" 2>&1 && return
    echo "FAIL $*"
    cat "$scratch/log"
    return 1
}

# A twin that Constructor compiled is right only in what it draws.
for twin in "$samples"/*/*.dif; do
    scene=$(echo "$(dirname "$twin")"/*.csx)
    ours=$scratch/$(basename "$scene" .csx).dif
    quietly "$map2dif" -o "$scratch" "$scene"
    quietly "$difcheck" verify "$ours"
    quietly "$difcheck" compare --surfaces-only "$twin" "$ours"
done

# A twin that it exported as a map must agree in everything. A map counts in pixels, so each of its missing
# textures needs an image of the size that the scene states.
for twin in "$samples"/*/*.map; do
    name=$(basename "$twin" .map) folder=$scratch/exported
    mkdir -p "$folder"
    python3 - "${twin%.map}.csx" "$folder" <<'PYTHON'
import struct, sys, zlib
from xml.etree import ElementTree

def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

for face in ElementTree.parse(sys.argv[1]).iter("Face"):
    width, height = map(int, face.attrib["texDiv"].split())
    with open(f"{sys.argv[2]}/{face.attrib['material']}.png", "wb") as image:
        image.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)))
        image.write(chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b""))
PYTHON
    quietly "$map2dif" -t "$folder" -o "$folder" "$twin"
    quietly "$map2dif" -t "$folder" -o "$scratch" "${twin%.map}.csx"
    quietly "$difcheck" verify "$scratch/$name.dif"
    quietly "$difcheck" compare "$folder/$name.dif" "$scratch/$name.dif"
done
echo "constructor: $(find "$scratch" -maxdepth 1 -name '*.dif' | wc -l) scenes agree with their twins"
