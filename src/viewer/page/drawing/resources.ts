// What the graphics card holds. Each thing goes by the blobs that it is made of, and lasts from one scene to the
// next while those stay the same.
import {
  BufferAttribute,
  type BufferGeometry,
  CanvasTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  type Texture,
} from "three";
import type { Atlas, BlobName, Block } from "../protocol";
import type { Blobs } from "../server";
import { Shape } from "./shape";

function repeating(pixels: Uint8Array, width: number, height: number): DataTexture {
  const texture = new DataTexture(pixels, width, height);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 8;
  texture.needsUpdate = true;
  return texture;
}

export const missingTexture = repeating(new Uint8Array([128, 128, 128, 255]), 1, 1);

function keyOf(atlas: Atlas): string {
  return `atlas ${atlas.sheets.map((sheet) => sheet.png).join()}`;
}

export class Resources {
  private readonly held = new Map<string, BufferGeometry | Texture>();
  private readonly used = new Set<string>();

  constructor(private readonly blobs: Blobs) {}

  shape(name: BlobName): Shape {
    return new Shape(this.blobs.get(name));
  }

  /** With a group for each material. */
  surfaces(block: Block): BufferGeometry {
    return this.get(
      `surfaces ${block.shape} ${block.texturing} ${block.lighting} ${block.groups.map((group) => group.polygons).join()}`,
      () => {
        const shape = this.shape(block.shape);
        const geometry = shape.triangles();
        geometry.setAttribute("repeats", new BufferAttribute(new Float32Array(this.blobs.get(block.texturing)), 2));
        geometry.setAttribute("lumels", new BufferAttribute(new Float32Array(this.blobs.get(block.lighting)), 4));
        let first = 0;
        block.groups.forEach((group, index) => {
          const start = shape.indicesBefore(first);
          first += group.polygons;
          geometry.addGroup(start, shape.indicesBefore(first) - start, index);
        });
        return geometry;
      },
    );
  }

  tinted(name: BlobName): BufferGeometry {
    return this.get(`tinted ${name}`, () => this.shape(name).triangles());
  }

  edges(name: BlobName): BufferGeometry {
    return this.get(`edges ${name}`, () => this.shape(name).edges());
  }

  texture(name: BlobName): Texture {
    return this.get(`texture ${name}`, () => {
      const blob = this.blobs.get(name);
      const [width, height] = new Uint32Array(blob, 0, 2);
      return repeating(new Uint8Array(blob, 8), width, height);
    });
  }

  /** This must be done before `atlas` is called. A sheet that is damaged stays black. */
  async decodeSheets(atlas: Atlas): Promise<void> {
    if (this.held.has(keyOf(atlas))) return;
    const canvas = new OffscreenCanvas(atlas.width, atlas.height);
    const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    await Promise.allSettled(
      atlas.sheets.map(async ({ x, y, png }) => {
        const sheet = await createImageBitmap(new Blob([this.blobs.get(png)]), { colorSpaceConversion: "none" });
        context?.drawImage(sheet, x, y);
        sheet.close();
      }),
    );
    const texture = new CanvasTexture(canvas);
    texture.flipY = texture.generateMipmaps = false;
    texture.minFilter = LinearFilter;
    this.held.get(keyOf(atlas))?.dispose();
    this.held.set(keyOf(atlas), texture);
  }

  atlas(atlas: Atlas): Texture {
    return this.get<Texture>(keyOf(atlas), () => missingTexture.clone());
  }

  /** Frees all that has not been asked for since the last sweep. */
  sweep(): void {
    for (const [key, resource] of this.held) {
      if (this.used.has(key)) continue;
      resource.dispose();
      this.held.delete(key);
    }
    this.used.clear();
  }

  private get<T extends BufferGeometry | Texture>(key: string, make: () => T): T {
    if (!this.held.has(key)) this.held.set(key, make());
    this.used.add(key);
    return this.held.get(key) as T;
  }
}
