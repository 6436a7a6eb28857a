// The convex polygons of a shape blob. Each runs clockwise seen from its front.
import { BufferAttribute, BufferGeometry, type Ray, Vector3 } from "three";

export class Shape {
  readonly count: number;
  private readonly starts: Uint32Array;
  private readonly planes: Float32Array;
  /** Red, green, blue and flags: 1 if outside light reaches it, 2 for a portal. */
  private readonly colours: Uint32Array;
  private readonly corners: Float32Array;

  constructor(blob: ArrayBuffer) {
    [this.count] = new Uint32Array(blob, 0, 1);
    const n = this.count;
    this.starts = new Uint32Array(blob, 4, n + 1);
    this.planes = new Float32Array(blob, 8 + 4 * n, 4 * n);
    this.colours = new Uint32Array(blob, 8 + 20 * n, n);
    this.corners = new Float32Array(blob, 8 + 24 * n);
  }

  /** How many indices of `triangles` belong to the polygons before this one. */
  indicesBefore(polygon: number): number {
    return 3 * (this.starts[polygon] - 2 * polygon);
  }

  triangles(): BufferGeometry {
    const { count, starts, planes } = this;
    const indices = new Uint32Array(this.indicesBefore(count));
    const normals = new Int8Array(4 * starts[count]);
    const colours = new Uint32Array(starts[count]);
    for (let polygon = 0, at = 0; polygon < count; ++polygon) {
      for (let corner = starts[polygon]; corner < starts[polygon + 1]; ++corner) {
        for (let axis = 0; axis < 3; ++axis) normals[4 * corner + axis] = Math.round(127 * planes[4 * polygon + axis]);
        colours[corner] = this.colours[polygon];
        if (corner < starts[polygon] + 2) continue;
        indices[at++] = starts[polygon];
        indices[at++] = corner;
        indices[at++] = corner - 1;
      }
    }
    return this.indexed(indices)
      .setAttribute("facing", new BufferAttribute(normals, 4, true))
      .setAttribute("tint", new BufferAttribute(new Uint8Array(colours.buffer), 4, true));
  }

  edges(): BufferGeometry {
    const { count, starts } = this;
    const indices = new Uint32Array(2 * starts[count]);
    for (let polygon = 0; polygon < count; ++polygon) {
      for (let corner = starts[polygon]; corner < starts[polygon + 1]; ++corner) {
        indices[2 * corner] = corner;
        indices[2 * corner + 1] = corner + 1 < starts[polygon + 1] ? corner + 1 : starts[polygon];
      }
    }
    return this.indexed(indices);
  }

  ring(polygon: number): Vector3[] {
    const start = this.starts[polygon];
    return Array.from({ length: this.starts[polygon + 1] - start }, (_, i) =>
      new Vector3().fromArray(this.corners, 3 * (start + i)),
    );
  }

  normal(polygon: number): Vector3 {
    return new Vector3().fromArray(this.planes, 4 * polygon);
  }

  /** At most about so many of its corners, from all over. */
  someCorners(most: number): Vector3[] {
    const all = this.starts[this.count];
    const step = Math.ceil(all / most);
    return Array.from({ length: all && Math.floor(all / step) }, (_, i) =>
      new Vector3().fromArray(this.corners, 3 * i * step),
    );
  }

  /** The nearest polygon that faces the ray. */
  hit(ray: Ray): { polygon: number; point: Vector3 } | undefined {
    const planes = this.planes;
    const { origin: from, direction: along } = ray;
    const point = new Vector3();
    let nearest = Infinity;
    let found = -1;
    for (let polygon = 0, p = 0; polygon < this.count; ++polygon, p += 4) {
      const approach = -(planes[p] * along.x + planes[p + 1] * along.y + planes[p + 2] * along.z);
      const distance =
        (planes[p] * from.x + planes[p + 1] * from.y + planes[p + 2] * from.z + planes[p + 3]) / approach;
      if (approach <= 0 || distance < 0 || distance >= nearest || !this.encloses(polygon, ray.at(distance, point)))
        continue;
      nearest = distance;
      found = polygon;
    }
    return found < 0 ? undefined : { polygon: found, point: ray.at(nearest, point) };
  }

  private encloses(polygon: number, { x, y, z }: Vector3): boolean {
    const { corners: c, planes } = this;
    const [p, end] = [4 * polygon, 3 * this.starts[polygon + 1]];
    for (let a = end - 3, b = 3 * this.starts[polygon]; b < end; a = b, b += 3) {
      const ex = c[b] - c[a],
        ey = c[b + 1] - c[a + 1],
        ez = c[b + 2] - c[a + 2];
      const px = x - c[a],
        py = y - c[a + 1],
        pz = z - c[a + 2];
      const outward =
        planes[p] * (ey * pz - ez * py) + planes[p + 1] * (ez * px - ex * pz) + planes[p + 2] * (ex * py - ey * px);
      if (outward > 1e-5) return false;
    }
    return true;
  }

  private indexed(indices: Uint32Array): BufferGeometry {
    return new BufferGeometry()
      .setIndex(new BufferAttribute(indices, 1))
      .setAttribute("position", new BufferAttribute(this.corners, 3));
  }
}
