// The page's requests.
import type { BlobName, Point, SourceFace, State } from "./protocol";

/** The server answered, but not with what was asked for. */
export class Refusal extends Error {}

async function get(path: string, query: Record<string, string>, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`${path}?${new URLSearchParams(query).toString()}`, { signal });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** Waits until the state's revision is another than `after`, or for some seconds. */
export async function nextState(subject: string, after: string, signal: AbortSignal): Promise<State> {
  return (await (await get("state", { subject, after }, signal)).json()) as State;
}

export interface FaceQuestion {
  interior: number;
  level: number;
  /** These two are in the interior's own coordinates. */
  point: Point;
  normal: Point;
  material: string;
}

export async function sourceOf(subject: string, face: FaceQuestion): Promise<SourceFace | null> {
  const query = Object.fromEntries(Object.entries(face).map(([key, value]) => [key, String(value)]));
  return (await (await get("face", { subject, ...query })).json()) as SourceFace | null;
}

// So many names fit into the address of one request.
const namesPerRequest = 150;

/** The blobs that the page holds. A name stands for its content, so none is fetched twice. */
export class Blobs {
  private readonly held = new Map<BlobName, ArrayBuffer>();

  async fetch(names: Iterable<BlobName>): Promise<void> {
    const missing = [...names].filter((name) => !this.held.has(name));
    const requests: Promise<void>[] = [];
    while (missing.length > 0) requests.push(this.fetchTogether(missing.splice(0, namesPerRequest)));
    await Promise.all(requests);
  }

  /** It must have been fetched. */
  get(name: BlobName): ArrayBuffer {
    const blob = this.held.get(name);
    if (!blob) throw new Error(`the blob ${name} has not been fetched`);
    return blob;
  }

  keepOnly(names: Set<BlobName>): void {
    for (const name of this.held.keys()) if (!names.has(name)) this.held.delete(name);
  }

  private async fetchTogether(names: BlobName[]): Promise<void> {
    const all = await (await get("blobs", { names: names.join() })).arrayBuffer();
    let at = 0;
    for (const name of names) {
      const [size] = new Uint32Array(all, at, 1);
      this.held.set(name, all.slice(at + 4, at + 4 + size));
      at += 4 + Math.ceil(size / 4) * 4;
    }
  }
}
