// Platforms on their paths.
import { Vector3 } from "three";
import type { Waypoint } from "../protocol";

export function periodOf(path: Waypoint[]): number {
  return path.length < 2 ? 0 : path.reduce((sum, waypoint) => sum + waypoint.msToNext, 0);
}

function between(path: Waypoint[], index: number, share: number): Vector3 {
  const [a, b, c, d] = [-1, 0, 1, 2].map(
    (step) => new Vector3(...path[(index + step + path.length) % path.length].position),
  );
  const smoothing = path[index].smoothing;
  if (smoothing !== "spline") return b.lerp(c, smoothing === "linear" ? share : (1 - Math.cos(Math.PI * share)) / 2);
  // Catmull-Rom.
  const [t, t2, t3] = [share, share ** 2, share ** 3];
  return a
    .multiplyScalar(-t3 + 2 * t2 - t)
    .addScaledVector(b, 3 * t3 - 5 * t2 + 2)
    .addScaledVector(c, -3 * t3 + 4 * t2 + t)
    .addScaledVector(d, t3 - t2)
    .divideScalar(2);
}

/** How far the platform is from where it starts. It goes round for ever. */
export function offsetAt(path: Waypoint[], ms: number): Vector3 {
  let left = ms % periodOf(path);
  for (const [index, waypoint] of path.entries()) {
    if (left < waypoint.msToNext)
      return between(path, index, left / waypoint.msToNext).sub(new Vector3(...path[0].position));
    left -= waypoint.msToNext;
  }
  return new Vector3();
}

/** The offsets that it passes through, closely enough to draw them. */
export function courseOf(path: Waypoint[]): Vector3[] {
  const steps = 12;
  if (periodOf(path) === 0) return [];
  const start = new Vector3(...path[0].position);
  return path.flatMap((waypoint, index) =>
    waypoint.msToNext > 0
      ? Array.from({ length: steps + 1 }, (_, i) => between(path, index, i / steps).sub(start))
      : [],
  );
}
