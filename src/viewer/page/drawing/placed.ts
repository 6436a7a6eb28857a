// One interior or moving part in its place, with all its detail levels.
import { Box3, Group, LineBasicMaterial, LineSegments, Matrix4, Mesh, type Ray, Vector3 } from "three";
import type { BlobName, Block, Box, Instance, Interior } from "../protocol";
import { courseOf, offsetAt } from "./motion";
import { overlayLayer } from "./overlay";
import type { Paint, Show } from "./paint";
import { missingTexture, type Resources } from "./resources";
import type { Shape } from "./shape";

export interface Hit {
  placed: Placed;
  distance: number;
  /** These two are in the interior's own coordinates. */
  point: Vector3;
  normal: Vector3;
  /** In the world's. */
  ring: Vector3[];
  material: string;
}

const edgeMaterial = new LineBasicMaterial({ color: 0x0c1018, transparent: true, opacity: 0.55 });

export function toBox3({ min, max }: Box): Box3 {
  return new Box3(new Vector3(...min), new Vector3(...max));
}

/** The blob of the polygons that are drawn in place of the surfaces, if any are. */
export function substitute(block: Block, show: Show): BlobName | undefined {
  return show === "zones" || show === "hulls" ? block[show] : undefined;
}

export class Placed {
  readonly group = new Group();
  readonly blocks: Block[];
  level = 0;
  private readonly shapes: Shape[];
  private readonly start: Vector3;

  constructor(
    readonly instance: Instance,
    readonly interior: Interior,
    resources: Resources,
    paint: Paint,
    look: { show: Show; wireframe: boolean },
  ) {
    this.blocks = instance.movingPart === null ? interior.levels : [interior.movingParts[instance.movingPart]];
    this.shapes = this.blocks.map((block) => resources.shape(block.shape));
    this.start = new Vector3(...instance.origin);
    const [x, y, z] = instance.axes.map((axis) => new Vector3(...axis));
    this.group.matrixAutoUpdate = false;
    this.group.matrix.makeBasis(x, y, z).setPosition(this.start);
    for (const block of this.blocks) {
      const other = substitute(block, look.show);
      const mesh = other ? new Mesh(resources.tinted(other), paint.material) : this.surfaces(block, resources, paint);
      if (other ?? look.wireframe) {
        const edges = new LineSegments(resources.edges(other ?? block.shape), edgeMaterial);
        edges.layers.set(overlayLayer);
        mesh.add(edges);
      }
      this.group.add(mesh);
    }
    this.showLevel(0);
  }

  /** Round all the places that it comes to. */
  box(): Box3 {
    const box = toBox3(this.blocks[0].box).applyMatrix4(this.group.matrix.clone().setPosition(this.start));
    return courseOf(this.instance.path).reduce((all, offset) => all.union(box.clone().translate(offset)), box.clone());
  }

  /** The line that its middle follows. */
  course(): Vector3[] {
    const middle = toBox3(this.blocks[0].box)
      .getCenter(new Vector3())
      .applyMatrix4(this.group.matrix.clone().setPosition(this.start));
    return courseOf(this.instance.path).map((offset) => offset.add(middle));
  }

  someCorners(): Vector3[] {
    return this.shapes[0].someCorners(5000).map((corner) => corner.applyMatrix4(this.group.matrix));
  }

  moveTo(ms: number): void {
    this.group.matrix.setPosition(offsetAt(this.instance.path, ms).add(this.start));
    this.group.matrixWorldNeedsUpdate = true;
  }

  showLevel(level: number): void {
    this.level = Math.min(level, this.blocks.length - 1);
    this.group.children.forEach((mesh, index) => (mesh.visible = index === this.level));
  }

  /** As the engines choose: by how large the last level's sphere looks. */
  levelFor(eye: Vector3, pixelsPerUnit: number): number {
    const from = eye.clone().applyMatrix4(this.toLocal());
    if (toBox3(this.blocks[0].box).containsPoint(from)) return 0;
    const last = this.blocks.length - 1;
    const pixels =
      (this.blocks[last].radius / from.distanceTo(new Vector3(...this.blocks[last].centre))) * pixelsPerUnit;
    return this.blocks.findIndex((block, index) => block.minPixels < pixels || index === last);
  }

  hit(ray: Ray): Hit | undefined {
    const local = ray.clone().applyMatrix4(this.toLocal());
    const [block, shape] = [this.blocks[this.level], this.shapes[this.level]];
    const found = local.intersectsBox(toBox3(block.box).expandByScalar(0.01)) ? shape.hit(local) : undefined;
    if (!found) return undefined;
    let passed = 0;
    return {
      placed: this,
      distance: found.point.clone().applyMatrix4(this.group.matrix).distanceTo(ray.origin),
      point: found.point,
      normal: shape.normal(found.polygon),
      ring: shape.ring(found.polygon).map((corner) => corner.applyMatrix4(this.group.matrix)),
      material: block.groups.find((group) => (passed += group.polygons) > found.polygon)?.material ?? "",
    };
  }

  private toLocal(): Matrix4 {
    return this.group.matrix.clone().invert();
  }

  private surfaces(block: Block, resources: Resources, paint: Paint): Mesh {
    const atlas = resources.atlas(block.atlas);
    const images = block.groups.map(({ material }) => {
      const pixels = this.interior.textures.find((texture) => texture.material === material)?.pixels;
      return pixels ? resources.texture(pixels) : missingTexture;
    });
    const mesh = new Mesh(
      resources.surfaces(block),
      images.map(() => paint.material),
    );
    // three.js passes the geometry's group here, though its types say otherwise.
    mesh.onBeforeRender = (_renderer, _scene, _camera, _geometry, _material, group) => {
      paint.dip(
        images[(group as unknown as { materialIndex: number }).materialIndex],
        atlas,
        block.atlas.width,
        block.atlas.height,
      );
    };
    return mesh;
  }
}
