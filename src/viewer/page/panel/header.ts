// The list of subjects, and the line that says how things stand.
import { duration, element, make, nameOf } from "../dom";
import type { State, Subject } from "../protocol";
import { tally } from "./problems";

export function showSubjects({ subjects, subject }: Pick<State, "subjects" | "subject">): void {
  const group = (label: string, members: Subject[]): HTMLElement[] => {
    const list = make("optgroup", "", ...members.map(({ name }) => new Option(name, name, false, name === subject)));
    list.label = label;
    return members.length > 0 ? [list] : [];
  };
  const select = element("subject", HTMLSelectElement);
  select.replaceChildren(
    ...group(
      "Missions",
      subjects.filter((one) => one.isMission),
    ),
    ...group(
      "Interiors",
      subjects.filter((one) => !one.isMission),
    ),
  );
  select.hidden = subjects.length === 0;
}

function showLine(tone: string, text: string): void {
  const status = element("status", HTMLElement);
  status.className = tone;
  if (status.textContent !== text) status.textContent = text;
}

export function showStatus({ building, build, problems, subject, project }: State): void {
  const failed = problems.some((problem) => problem.severity === "error");
  const time = new Date(build.endedMs).toLocaleTimeString("en-GB");
  const counts = tally(problems);
  if (building) showLine("building", "Building…");
  else if (failed) showLine("error", `${counts} at ${time}; what failed is shown as it was last built`);
  else if (build.stages.length === 0)
    showLine(counts ? "warning" : "good", `Up to date at ${time}${counts && `; ${counts}`}`);
  else showLine(counts ? "warning" : "good", `Built at ${time} in ${duration(build.ms)}${counts && `; ${counts}`}`);
  element("stopped", HTMLElement).hidden = true;
  document.title = `${failed ? "✗ " : ""}${nameOf(subject) || project} – difbuild`;
}

export function showStopped(): void {
  showLine("error", "Stopped");
  element("stopped", HTMLElement).hidden = false;
}
