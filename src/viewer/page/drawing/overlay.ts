// What is drawn over the interiors, and is not in the game: markers, paths, leaks and the selection.
import { type Box3, BufferGeometry, Float32BufferAttribute, Group, Points, ShaderMaterial, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { cornersOf } from "../camera";
import type { Marker } from "../protocol";

export const overlayLayer = 1;
export const markerPixels = 14;
/** A marker is drawn so much nearer than it is, in world units, or the floor that it stands on would cut it. */
export const markerLift = 0.6;

const kinds: Marker["kind"][] = ["light", "entity", "trigger"];

// A yellow disc for a light, a blue diamond for an entity and a green square for a trigger. Far ones are smaller.
const markerShaders = {
  vertexShader: `
    attribute float kind;
    uniform float size;
    flat varying float vKind;
    void main() {
      vKind = kind;
      vec3 seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
      float away = length(seen);
      gl_Position = projectionMatrix * vec4(seen * max(0.97 - ${markerLift} / away, 0.3), 1.0);
      gl_PointSize = size * clamp(40.0 / away, 0.45, 1.0);
    }`,
  fragmentShader: `
    flat varying float vKind;
    void main() {
      vec2 p = abs(gl_PointCoord * 2.0 - 1.0);
      float reach = vKind < 0.5 ? length(p) * 1.1 : vKind < 1.5 ? p.x + p.y : max(p.x, p.y) * 1.4;
      vec3 colour = vKind < 0.5 ? vec3(1.0, 0.88, 0.35) : vKind < 1.5 ? vec3(0.35, 0.82, 1.0) : vec3(0.4, 0.95, 0.55);
      if (reach > 1.0) discard;
      gl_FragColor = vec4(mix(colour, vec3(0.06), smoothstep(0.62, 0.76, reach)), 1.0 - smoothstep(0.88, 1.0, reach));
    }`,
};

/** The two ends of each stretch. */
export function stretchesOf(line: Vector3[]): Vector3[] {
  return line.slice(1).flatMap((point, index) => [line[index], point]);
}

export function edgesOf(box: Box3): Vector3[] {
  const corners = cornersOf(box);
  return corners.flatMap((corner, i) =>
    [1, 2, 4].filter((bit) => !(i & bit)).flatMap((bit) => [corner, corners[i | bit]]),
  );
}

class Lines extends LineSegments2 {
  constructor(color: number, linewidth: number, throughWalls: boolean) {
    super(
      new LineSegmentsGeometry(),
      new LineMaterial({ color, linewidth, depthTest: !throughWalls, transparent: true }),
    );
    this.layers.set(overlayLayer);
    this.renderOrder = throughWalls ? 2 : 1;
    this.visible = false;
  }

  show(ends: Vector3[]): void {
    this.geometry.dispose();
    this.geometry = new LineSegmentsGeometry();
    this.visible = ends.length > 0;
    if (this.visible) this.geometry.setPositions(ends.flatMap((end) => end.toArray()));
  }
}

export class Overlay {
  /** What the switch "Markers" hides. */
  readonly marks = new Group();
  readonly selection = new Lines(0xff9d14, 3, true);
  readonly leaks = new Lines(0xff2020, 4, true);
  private readonly triggers = new Lines(0x3fd86f, 1.25, false);
  private readonly courses = new Lines(0x2fb8ff, 2, true);
  private readonly size = { value: markerPixels };
  private readonly points = new Points(
    new BufferGeometry(),
    new ShaderMaterial({ ...markerShaders, uniforms: { size: this.size }, transparent: true }),
  );

  constructor() {
    this.points.layers.set(overlayLayer);
    this.points.frustumCulled = false;
    this.marks.add(this.points, this.triggers, this.courses);
  }

  show(markers: Marker[], courses: Vector3[][], leaks: Vector3[][]): void {
    this.points.geometry.dispose();
    this.points.geometry = new BufferGeometry()
      .setAttribute(
        "position",
        new Float32BufferAttribute(
          markers.flatMap((marker) => marker.position),
          3,
        ),
      )
      .setAttribute(
        "kind",
        new Float32BufferAttribute(
          markers.map((marker) => kinds.indexOf(marker.kind)),
          1,
        ),
      );
    this.triggers.show(markers.flatMap((marker) => marker.edges.map((end) => new Vector3(...end))));
    this.courses.show(courses.flatMap(stretchesOf));
    this.leaks.show(leaks.flatMap(stretchesOf));
  }

  setPixelRatio(ratio: number): void {
    this.size.value = markerPixels * ratio;
  }
}
