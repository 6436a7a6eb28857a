import { breakable, counted, fill, make, place } from "../dom";
import type { Problem } from "../protocol";

const mostShown = 200;

/** "2 errors, 1 warning", or nothing. */
export function tally(problems: Problem[]): string {
  const parts = ["error", "warning"].map((severity) => ({
    severity,
    count: problems.filter((problem) => problem.severity === severity).length,
  }));
  return parts.flatMap(({ severity, count }) => (count > 0 ? [counted(count, severity)] : [])).join(", ");
}

/** `elsewhere` has the subjects that are not in the picture. A problem of theirs can be visited too. */
export function showProblems(problems: Problem[], elsewhere: string[], visit: (problem: Problem) => void): void {
  const cards = problems.slice(0, mostShown).map((problem) => {
    const leadsSomewhere = problem.box !== null || elsewhere.includes(problem.subject);
    const card = make(
      leadsSomewhere ? "button" : "div",
      `problem ${problem.severity}`,
      make("span", "place", ...breakable(place(problem.file, problem.line))),
      make("b", "", `${problem.severity}: `),
      problem.message,
    );
    if (leadsSomewhere) {
      card.append(" ", make("span", "go", "Show me"));
      card.addEventListener("click", () => visit(problem));
    }
    return card;
  });
  const rest = problems.length - cards.length;
  const remark = problems.length === 0 ? "None." : rest > 0 ? `The terminal has ${rest} more.` : "";
  fill("problems", ...cards, make("p", "quiet", remark));
  fill("problem-count", tally(problems));
}
