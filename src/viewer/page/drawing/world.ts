// The scene that is shown: its interiors in their places, and what is drawn over them.
import {
  Box3,
  ColorManagement,
  Group,
  LinearSRGBColorSpace,
  type Ray,
  Scene as Graph,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Camera } from "../camera";
import type { BlobName, Block, Marker, Scene } from "../protocol";
import type { Blobs } from "../server";
import { periodOf } from "./motion";
import { markerLift, markerPixels, Overlay, overlayLayer } from "./overlay";
import { Paint, type Show, shows } from "./paint";
import { type Hit, Placed, substitute } from "./placed";
import { Resources } from "./resources";
import { Sunlight } from "./sunlight";

ColorManagement.enabled = false;

export interface Look {
  show: Show;
  wireframe: boolean;
  markers: boolean;
  alarm: boolean;
  level: number | "by distance";
}

export function blocksOf(scene: Scene): Block[] {
  return scene.interiors.flatMap((interior) => [...interior.levels, ...interior.movingParts]);
}

/** Those that it takes to draw the scene so. */
export function blobsOf(scene: Scene, show: Show): BlobName[] {
  const ofBlock = (block: Block): BlobName[] => [
    ...[block.shape, block.texturing, block.lighting, substitute(block, show) ?? ""],
    ...block.atlas.sheets.map((sheet) => sheet.png),
  ];
  const images = scene.interiors.flatMap((interior) => interior.textures.map((texture) => texture.pixels));
  return [...blocksOf(scene).flatMap(ofBlock), ...images].filter((name) => name !== "");
}

export class World {
  readonly box = new Box3();
  placed: Placed[] = [];
  private markers: Marker[] = [];
  private leaks: Vector3[][] = [];
  private readonly renderer: WebGLRenderer;
  private readonly resources: Resources;
  private readonly paint = new Paint();
  private readonly sunlight = new Sunlight(this.paint);
  private readonly overlay = new Overlay();
  private readonly solids = new Group();
  private readonly graph = new Graph().add(this.solids, this.overlay.marks, this.overlay.leaks, this.overlay.selection);
  /** What the shadows were last cast for. */
  private shadowsOf = "";

  /** Throws if the browser has no WebGL. */
  constructor(canvas: HTMLCanvasElement, blobs: Blobs) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.resources = new Resources(blobs);
    canvas.addEventListener("webglcontextrestored", () => (this.shadowsOf = ""));
  }

  get moves(): boolean {
    return this.placed.some(({ instance }) => periodOf(instance.path) > 0);
  }

  /** The scene's blobs must have been fetched. The old scene is shown until this one is whole. */
  async load(scene: Scene, look: Look): Promise<void> {
    await Promise.all(blocksOf(scene).map((block) => this.resources.decodeSheets(block.atlas)));
    this.placed = scene.instances
      .filter((instance) => scene.interiors[instance.interior].levels.length > 0)
      .map((instance) => new Placed(instance, scene.interiors[instance.interior], this.resources, this.paint, look));
    this.solids.clear();
    this.box.makeEmpty();
    for (const placed of this.placed) {
      this.solids.add(placed.group);
      this.box.union(placed.box());
    }
    this.resources.sweep();

    this.markers = scene.markers;
    this.leaks = scene.leaks.map((leak) => leak.map((point) => new Vector3(...point)));
    this.overlay.show(
      scene.markers,
      this.placed.map((placed) => placed.course()),
      this.leaks,
    );
    const uniforms = this.paint.uniforms;
    for (const name of ["toSun", "sun", "sky"] as const) uniforms[name].value.fromArray(scene[name]);
    uniforms.exposure.value = scene.exposure;
    uniforms.show.value = shows.indexOf(look.show);
    this.shadowsOf = "";
  }

  /** The points that "Frame all" keeps in sight. */
  landmarks(): Vector3[] {
    const corners = this.placed.flatMap((placed) => placed.someCorners());
    return corners.length > 0
      ? corners
      : [...this.markers.map((marker) => new Vector3(...marker.position)), ...this.leaks.flat()];
  }

  outline(ends: Vector3[]): void {
    this.overlay.selection.show(ends);
  }

  hit(ray: Ray): Hit | undefined {
    return this.placed
      .flatMap((placed) => placed.hit(ray) ?? [])
      .sort((a, b) => a.distance - b.distance)
      .at(0);
  }

  /** The nearest that is drawn under the ray, and is not behind the face that the ray hits. */
  markerOn(ray: Ray, pixelsPerUnit: number): Marker | undefined {
    const wall = this.hit(ray)?.distance ?? Infinity;
    const near = this.markers.flatMap((marker) => {
      const position = new Vector3(...marker.position);
      const away = position.distanceTo(ray.origin);
      const isUnder = (ray.distanceToPoint(position) / away) * pixelsPerUnit <= markerPixels / 2;
      return isUnder && 0.97 * away - markerLift < wall ? [{ marker, away }] : [];
    });
    return near.sort((a, b) => a.away - b.away).at(0)?.marker;
  }

  /** `ms` is the platforms' time. Returns how many draw calls the picture took. */
  draw(camera: Camera, look: Look, ms: number): number {
    const { renderer } = this;
    const [width, height] = [camera.width, camera.height].map((size) => Math.floor(size * devicePixelRatio));
    if (
      renderer.domElement.width !== width ||
      renderer.domElement.height !== height ||
      renderer.getPixelRatio() !== devicePixelRatio
    )
      renderer.setDrawingBufferSize(camera.width, camera.height, devicePixelRatio);
    const all = this.box.clone();
    for (const { position, edges } of this.markers)
      for (const point of [position, ...edges]) all.expandByPoint(new Vector3(...point));
    for (const point of this.leaks.flat()) all.expandByPoint(point);
    camera.aim(all);
    camera.lens.layers.enable(overlayLayer);

    for (const placed of this.placed) {
      placed.moveTo(ms);
      placed.showLevel(
        look.level === "by distance" ? placed.levelFor(camera.lens.position, camera.pixelsPerUnit) : look.level,
      );
    }
    const shadowsOf = `${ms} ${this.placed.map((placed) => placed.level).join()}`;
    if (shadowsOf !== this.shadowsOf) this.sunlight.cast(renderer, this.graph, this.box);
    this.shadowsOf = shadowsOf;

    this.paint.uniforms.alarm.value = look.alarm;
    this.overlay.marks.visible = look.markers;
    this.overlay.setPixelRatio(devicePixelRatio);
    renderer.render(this.graph, camera.lens);
    return renderer.info.render.calls;
  }
}
