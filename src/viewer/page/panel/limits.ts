import { fill, make, meterRow, nameOf } from "../dom";
import type { Interior, Limit } from "../protocol";

const shownAtOnce = 5;

function shareOf(limit: Limit): number {
  return limit.count / limit.limit;
}

function row(limit: Limit): HTMLElement {
  const share = shareOf(limit);
  const figure = `${limit.count.toLocaleString("en")} / ${limit.limit.toLocaleString("en")}`;
  const made = meterRow(
    limit.quantity,
    share,
    figure,
    share > 1 ? "error" : share > 0.8 && limit.grows ? "warning" : "",
  );
  made.title = `Past this limit, ${limit.remedy}`;
  return made;
}

/** Each count is that of the level or moving part that comes nearest to its limit. Of those that grow, the nearest come first. */
function nearest(interior: Interior): Limit[] {
  const all = [...interior.levels, ...interior.movingParts]
    .flatMap((block) => block.limits)
    .sort((a, b) => Number(b.grows) - Number(a.grows) || shareOf(b) - shareOf(a));
  return all.filter((limit, index) => all.findIndex((other) => other.quantity === limit.quantity) === index);
}

export function showLimits(interiors: Interior[]): void {
  const built = interiors.filter((interior) => interior.levels.length > 0);
  const lines = built.flatMap((interior) => {
    const rows = nearest(interior).map(row);
    const others = make("details", "", make("summary", "", "The other limits"), ...rows.splice(shownAtOnce));
    return [...(built.length > 1 ? [make("h3", "", nameOf(interior.path))] : []), ...rows, others];
  });
  fill("limits", ...lines);
  fill("limits-game", [...new Set(built.map((interior) => interior.game))].join(", "));
}
