import { duration, fill, make, meterRow, nameOf } from "../dom";
import type { Build, Stage } from "../protocol";

const mostShown = 40;

function groupBy(stages: Stage[], keyOf: (stage: Stage) => string): [string, Stage[]][] {
  const groups = new Map<string, Stage[]>();
  for (const stage of stages) groups.set(keyOf(stage), [...(groups.get(keyOf(stage)) ?? []), stage]);
  return [...groups];
}

function total(stages: Stage[]): number {
  return stages.reduce((sum, stage) => sum + stage.ms, 0);
}

/** For each target: why it was built, and its stages with their times. */
export function showBuild(build: Build): void {
  const targets = groupBy(build.stages, (stage) => stage.target);
  const longest = Math.max(
    ...groupBy(build.stages, (stage) => `${stage.target} ${stage.name}`).map(([, runs]) => total(runs)),
    0.1,
  );
  const lines = targets.slice(0, mostShown).flatMap(([target, stages]) => {
    const causes = [...new Set(stages.flatMap((stage) => stage.causes))];
    const why = causes.slice(0, 3).join("; ") + (causes.length > 3 ? `; and ${causes.length - 3} more` : "");
    const heading = make("p", "cause", make("b", "", nameOf(target)), make("span", "quiet", why && `: ${why}`));
    heading.title = target;
    const rows = groupBy(stages, (stage) => stage.name).map(([name, runs]) => {
      const failed = runs.some((run) => run.status === "failed");
      const figure = failed
        ? "failed"
        : runs.every((run) => run.status === "cached")
          ? "from the cache"
          : duration(total(runs));
      return meterRow(
        runs.length > 1 ? `${name} × ${runs.length}` : name,
        total(runs) / longest,
        figure,
        failed ? "error" : "",
      );
    });
    return [heading, ...rows];
  });
  const remark =
    build.number === 0
      ? ""
      : targets.length === 0
        ? "Everything was up to date."
        : targets.length > mostShown
          ? "More were built than are listed."
          : "";
  fill("build", ...lines, make("p", "quiet", remark));
  fill("build-time", build.number === 0 ? "" : duration(build.ms));
}
