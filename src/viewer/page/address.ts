// The part of the address after "#". The camera is written as `difbuild preview --camera` takes it.
import { Vector3 } from "three";
import type { Viewpoint } from "./camera";

export interface Address {
  target: string;
  camera?: Viewpoint;
}

export function readAddress(url: string): Address {
  const keys = new URLSearchParams(new URL(url).hash.slice(1));
  const target = keys.get("target") ?? "";
  const numbers = (keys.get("camera") ?? "").split(/[,:]/).map(Number);
  if (numbers.length !== 6 || !numbers.every(Number.isFinite)) return { target };
  const camera = { eye: new Vector3().fromArray(numbers), focus: new Vector3().fromArray(numbers, 3) };
  return camera.eye.equals(camera.focus) ? { target } : { target, camera };
}

export function writeAddress({ target, camera }: Address): void {
  const text = (point: Vector3): string => [...point].map((value) => Number(value.toFixed(3))).join();
  const name = encodeURIComponent(target).replaceAll("%2F", "/");
  history.replaceState(null, "", `#target=${name}${camera ? `&camera=${text(camera.eye)}:${text(camera.focus)}` : ""}`);
}
