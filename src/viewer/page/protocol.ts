// What the server sends. protocol.cpp writes it, and model.h describes the blobs.

export type Point = [number, number, number];
export type BlobName = string;

export interface Box {
  min: Point;
  max: Point;
}

export interface Limit {
  quantity: string;
  count: number;
  limit: number;
  remedy: string;
  /** It grows with the map. The others are sizes of single things, which the compiler keeps in range if it can. */
  grows: boolean;
}

export interface Atlas {
  width: number;
  height: number;
  sheets: { x: number; y: number; png: BlobName }[];
}

/** A detail level or a moving part. */
export interface Block {
  minPixels: number;
  box: Box;
  centre: Point;
  radius: number;
  hasAlarm: boolean;
  shape: BlobName;
  texturing: BlobName;
  lighting: BlobName;
  zones: BlobName;
  hulls: BlobName;
  groups: { material: string; polygons: number }[];
  atlas: Atlas;
  limits: Limit[];
}

export interface Interior {
  path: string;
  game: string;
  levels: Block[];
  movingParts: Block[];
  /** `path` is empty if no image was found, and `pixels` also if it cannot be read. */
  textures: { material: string; path: string; pixels: BlobName }[];
}

export interface Waypoint {
  position: Point;
  msToNext: number;
  smoothing: "linear" | "spline" | "accelerate";
}

export interface Instance {
  interior: number;
  axes: [Point, Point, Point];
  origin: Point;
  movingPart: number | null;
  path: Waypoint[];
}

export interface Marker {
  kind: "light" | "entity" | "trigger";
  className: string;
  name: string;
  file: string;
  line: number;
  position: Point;
  edges: Point[];
}

export interface Scene {
  toSun: Point;
  sun: Point;
  sky: Point;
  exposure: number;
  interiors: Interior[];
  instances: Instance[];
  markers: Marker[];
  leaks: Point[][];
}

export interface Problem {
  severity: "error" | "warning" | "note";
  file: string;
  line: number;
  message: string;
  subject: string;
  box: Box | null;
}

export interface Stage {
  target: string;
  name: string;
  source: string;
  status: string;
  ms: number;
  causes: string[];
}

export interface Build {
  number: number;
  endedMs: number;
  ms: number;
  stages: Stage[];
  saved: string[];
}

export interface Subject {
  name: string;
  isMission: boolean;
}

export interface State {
  revision: string;
  page: string;
  project: string;
  building: boolean;
  subjects: Subject[];
  subject: string;
  scene: BlobName;
  problems: Problem[];
  build: Build;
}

export interface SourceFace {
  file: string;
  line: number;
  entity: number;
  brush: number | null;
  texture: string;
}
