// Where the user looks from, and the ways to change that. Z is up, and the camera is always level.
import { Box3, MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";

export interface Viewpoint {
  eye: Vector3;
  /** The point that it looks at, and orbits. */
  focus: Vector3;
}

/** How far it is along the ray to the nearest face. */
export type Probe = (ray: Ray) => number | undefined;

const up = new Vector3(0, 0, 1);
// The games and `difbuild preview --camera` show 90 degrees across. This is the tangent of half of that.
const halfWidth = 1;
const steepest = Math.PI / 2 - 0.01;
const nearestFocus = 1;
const framingMargin = 1.15;
const flightMs = 400;

function direction(bearing: number, height: number): Vector3 {
  return new Vector3(Math.sin(bearing) * Math.cos(height), Math.cos(bearing) * Math.cos(height), Math.sin(height));
}

export function cornersOf({ min, max }: Box3): Vector3[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => new Vector3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z),
  );
}

export class Camera {
  readonly lens = new PerspectiveCamera();
  width = 1;
  height = 1;
  private readonly eye = new Vector3(0, -10, 5);
  private readonly focus = new Vector3();
  private flight?: { from: Viewpoint; to: Viewpoint; elapsedMs: number };

  constructor(private readonly moved: () => void) {
    this.lens.up.copy(up);
  }

  get viewpoint(): Viewpoint {
    return { eye: this.eye.clone(), focus: this.focus.clone() };
  }

  get distance(): number {
    return this.eye.distanceTo(this.focus);
  }

  /** How many pixels a length of 1 covers at a distance of 1. */
  get pixelsPerUnit(): number {
    return this.width / 2 / halfWidth;
  }

  jumpTo({ eye, focus }: Viewpoint): void {
    this.flight = undefined;
    this.eye.copy(eye);
    this.focus.copy(focus);
    this.moved();
  }

  flyTo(to: Viewpoint): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.jumpTo(to);
    else this.flight = { from: this.viewpoint, to, elapsedMs: 0 };
    this.moved();
  }

  advance(ms: number): void {
    const flight = this.flight;
    if (!flight) return;
    flight.elapsedMs += ms;
    const share = MathUtils.smoothstep(flight.elapsedMs, 0, flightMs);
    this.eye.lerpVectors(flight.from.eye, flight.to.eye, share);
    this.focus.lerpVectors(flight.from.focus, flight.to.focus, share);
    if (share === 1) this.flight = undefined;
    this.moved();
  }

  /** The angles are in radians. */
  turn(right: number, upward: number, about: "eye" | "focus"): void {
    const ahead = this.axes().ahead;
    const height = MathUtils.clamp(Math.asin(ahead.z) + upward, -steepest, steepest);
    const sight = direction(Math.atan2(ahead.x, ahead.y) + right, height).multiplyScalar(this.distance);
    const { eye, focus } = this.viewpoint;
    this.jumpTo(about === "eye" ? { eye, focus: sight.add(eye) } : { eye: focus.clone().sub(sight), focus });
  }

  move(toRight: number, toTop: number, forward: number, rise = 0): void {
    const { right, top, ahead } = this.axes();
    const step = right.multiplyScalar(toRight).addScaledVector(top, toTop).addScaledVector(ahead, forward);
    step.z += rise;
    this.jumpTo({ eye: step.clone().add(this.eye), focus: step.add(this.focus) });
  }

  /** Multiplies the distance to the focus. Close by, the focus gives way, so that one can go through walls. */
  zoom(factor: number): void {
    const { ahead } = this.axes();
    const wanted = Math.max(this.distance, nearestFocus) * factor;
    const eye = this.focus.clone().addScaledVector(ahead, -wanted);
    this.jumpTo({ eye, focus: eye.clone().addScaledVector(ahead, Math.max(wanted, nearestFocus)) });
  }

  /** Puts the focus on what is in the middle of the picture, which does not change by that. */
  refocus(probe: Probe): void {
    const ray = this.rayThrough(this.width / 2, this.height / 2);
    const distance = probe(ray);
    if (distance !== undefined) ray.at(Math.max(distance, nearestFocus), this.focus);
  }

  rayThrough(x: number, y: number): Ray {
    const { right, top, ahead } = this.axes();
    ahead.addScaledVector(right, (x - this.width / 2) / this.pixelsPerUnit);
    ahead.addScaledVector(top, (this.height / 2 - y) / this.pixelsPerUnit);
    return new Ray(this.eye.clone(), ahead.normalize());
  }

  /** From the side from which `difbuild preview` shows a whole interior, with a margin. */
  framing(points: Vector3[]): Viewpoint {
    const ahead = direction(MathUtils.degToRad(150), MathUtils.degToRad(28)).negate();
    const { right, top } = this.axes(ahead);
    const focus = new Box3().setFromPoints(points).getCenter(new Vector3());
    const distance = points.reduce((most, point) => {
      const offset = point.clone().sub(focus);
      const aside = Math.max(Math.abs(offset.dot(right)) / this.width, Math.abs(offset.dot(top)) / this.height);
      return Math.max(most, framingMargin * 2 * aside * this.pixelsPerUnit - offset.dot(ahead));
    }, nearestFocus);
    return { eye: focus.clone().addScaledVector(ahead, -distance), focus };
  }

  /** From the present side if no wall is in the way, and else from where there is most room. */
  closeUp(box: Box3, probe: Probe): Viewpoint {
    const focus = box.getCenter(new Vector3());
    const wanted = Math.max(box.getSize(new Vector3()).length() * 1.3, 4);
    const sides = [this.axes().ahead.negate()];
    for (const height of [0.4, 0]) for (let i = 0; i < 8; ++i) sides.push(direction(0.4 + (i * Math.PI) / 4, height));
    const views = sides.map((side) => ({
      side,
      room: Math.min(0.9 * (probe(new Ray(focus, side)) ?? Infinity), wanted),
    }));
    const best = views.reduce((a, b) => (b.room > a.room ? b : a));
    return { eye: focus.clone().addScaledVector(best.side, Math.max(best.room, 0.2)), focus };
  }

  /** Sets the lens for a picture of all that lies in the box. */
  aim(world: Box3): void {
    const lens = this.lens;
    lens.aspect = this.width / this.height;
    lens.fov = 2 * MathUtils.radToDeg(Math.atan(halfWidth / lens.aspect));
    const gap = world.isEmpty() ? 0 : world.distanceToPoint(this.eye);
    lens.near = Math.max(0.05, gap / 4);
    lens.far = 2 * (gap + world.getSize(new Vector3()).length()) + 100;
    lens.position.copy(this.eye);
    lens.lookAt(this.focus);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
  }

  private axes(ahead = this.focus.clone().sub(this.eye).normalize()): Record<"right" | "top" | "ahead", Vector3> {
    const right = ahead.clone().cross(up);
    if (right.lengthSq() < 1e-12) right.set(1, 0, 0);
    return { right: right.normalize(), top: right.clone().cross(ahead), ahead };
  }
}
