import { breakable, fill, make, place } from "../dom";
import type { Hit } from "../drawing/placed";
import type { Marker, SourceFace } from "../protocol";

type Fact = [term: string, value: string, style?: "place"];

function showFacts(facts: Fact[]): void {
  const given = facts.filter(([, value]) => value !== "");
  fill(
    "selection",
    make(
      "dl",
      "",
      ...given.flatMap(([term, value, style]) => [make("dt", "", term), make("dd", style ?? "", ...breakable(value))]),
    ),
  );
}

export function showNothingSelected(): void {
  fill("selection", make("p", "quiet", "Click a face or a marker to see where it comes from."));
}

export function showFace({ placed, material }: Hit, source: SourceFace | null): void {
  const { interior, instance } = placed;
  const image = interior.textures.find((texture) => texture.material === material)?.path ?? "";
  const part =
    instance.movingPart !== null
      ? `, moving part ${instance.movingPart}`
      : placed.blocks.length > 1
        ? `, level ${placed.level}`
        : "";
  showFacts([
    source
      ? ["Source", place(source.file, source.line), "place"]
      : ["Source", "None: it is generated, comes from elsewhere, or has changed since"],
    ["Brush", source && source.brush !== null ? `entity ${source.entity}, brush ${source.brush}` : ""],
    ["Texture", source?.texture ?? material],
    image ? ["Image", image, "place"] : ["Image", "None was found"],
    ["Interior", interior.path + part],
  ]);
}

export function showMarker(marker: Marker): void {
  showFacts([
    ["Source", place(marker.file, marker.line), "place"],
    ["Class", marker.className],
    ["Name", marker.name],
    ["Position", marker.position.map((value) => Number(value.toFixed(2))).join(", ")],
  ]);
}
