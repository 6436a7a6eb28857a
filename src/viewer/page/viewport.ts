// The picture: it joins the world, the camera and the user's hands, and draws when something has changed.
import { Box3, type Ray, Vector3 } from "three";
import { Camera } from "./camera";
import { Controls } from "./controls";
import { counted, element, fill } from "./dom";
import { edgesOf, stretchesOf } from "./drawing/overlay";
import { toBox3 } from "./drawing/placed";
import { blocksOf, World } from "./drawing/world";
import { showFace, showMarker, showNothingSelected } from "./panel/selection";
import type { Box, Scene } from "./protocol";
import { type Blobs, sourceOf } from "./server";
import type { Toolbar } from "./toolbar";

// A longer frame counts as this long, so that a hitch or a pause does not throw the camera.
const longestFrameMs = 50;

export class Viewport {
  readonly camera: Camera;
  private readonly canvas = element("canvas", HTMLCanvasElement);
  private readonly world: World;
  private readonly controls: Controls;
  private subject = "";
  private platformMs = 0;
  private lastFrame = 0;
  private isDue = false;
  /** Counts the selections, so that a late answer to an old one is dropped. */
  private selections = 0;

  /** Throws if the browser has no WebGL. */
  constructor(
    blobs: Blobs,
    private readonly toolbar: Toolbar,
    cameraMoved: () => void,
  ) {
    const canvas = this.canvas;
    this.world = new World(canvas, blobs);
    this.camera = new Camera(() => {
      this.redraw();
      cameraMoved();
    });
    this.controls = new Controls(canvas, this.camera, {
      probe: this.probe,
      flyingSpeed: () => Math.max(8, this.world.box.getSize(new Vector3()).length() / 10),
      clicked: (x, y) => void this.ask(x, y),
      redraw: () => this.redraw(),
    });
    this.measure();
    new ResizeObserver(() => this.measure()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    canvas.addEventListener("keydown", (event) => {
      if (event.key === "Enter") void this.ask(this.camera.width / 2, this.camera.height / 2);
    });
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.select([]);
    });
    element("frame", HTMLElement).addEventListener("click", () => this.frameAll("flyTo"));
  }

  async show(subject: string, scene: Scene): Promise<void> {
    await this.world.load(scene, this.toolbar.look);
    if (subject !== this.subject) {
      this.platformMs = 0;
      this.select([]);
    }
    this.subject = subject;
    this.toolbar.offer({
      levels: Math.max(0, ...scene.interiors.map((interior) => interior.levels.length)),
      alarm: blocksOf(scene).some((block) => block.hasAlarm),
      play: this.world.moves,
    });
    this.redraw();
  }

  /** Returns false if there is nothing to frame. */
  frameAll(how: "jumpTo" | "flyTo"): boolean {
    const points = this.world.landmarks();
    if (points.length > 0) this.camera[how](this.camera.framing(points));
    return points.length > 0;
  }

  visit(where: Box): void {
    const box = toBox3(where);
    this.select(edgesOf(box.clone().expandByScalar(box.min.equals(box.max) ? 0.3 : 0.02)));
    this.camera.flyTo(this.camera.closeUp(box, this.probe));
  }

  /** Outlines something, and clears the panel for what is known of it. */
  select(outline: Vector3[]): void {
    this.selections += 1;
    this.world.outline(outline);
    showNothingSelected();
    this.redraw();
  }

  redraw(): void {
    if (!this.isDue) requestAnimationFrame((now) => this.frame(now));
    this.isDue = true;
  }

  private readonly probe = (ray: Ray): number | undefined => this.world.hit(ray)?.distance;

  private measure(): void {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
    this.redraw();
  }

  private frame(now: number): void {
    const ms = Math.min(now - this.lastFrame, longestFrameMs);
    this.isDue = false;
    this.controls.advance(ms);
    this.camera.advance(ms);
    if (this.toolbar.playing && this.world.moves) {
      this.platformMs += ms;
      this.redraw();
    }
    const calls = this.world.draw(this.camera, this.toolbar.look, this.platformMs);
    fill("draw-calls", `The picture takes ${counted(calls, "draw call")}.`);
    this.toolbar.showChosenLevel(this.world.placed.filter((one) => one.blocks.length > 1).map((one) => one.level));
    this.lastFrame = now;
  }

  private async ask(x: number, y: number): Promise<void> {
    const ray = this.camera.rayThrough(x, y);
    const marker = this.toolbar.look.markers ? this.world.markerOn(ray, this.camera.pixelsPerUnit) : undefined;
    const hit = this.world.hit(ray);
    if (marker ?? hit) element("selection-section", HTMLDetailsElement).open = true;
    if (marker) {
      const around = new Box3().setFromCenterAndSize(new Vector3(...marker.position), new Vector3(0.6, 0.6, 0.6));
      this.select(marker.edges.length > 0 ? marker.edges.map((end) => new Vector3(...end)) : edgesOf(around));
      showMarker(marker);
      return;
    }
    this.select(hit ? stretchesOf([...hit.ring, hit.ring[0]]) : []);
    if (!hit) return;
    const selection = this.selections;
    const { placed, point, normal, material } = hit;
    const question = {
      interior: placed.instance.interior,
      level: placed.level,
      point: point.toArray(),
      normal: normal.toArray(),
      material,
    };
    const source = await sourceOf(this.subject, question).catch(() => null);
    if (selection === this.selections) showFace(hit, source);
  }
}
