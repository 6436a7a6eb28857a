// The material of all surfaces. It shades as assets/preview/render.cpp does, on the images' own values and with
// no colour management, as the games do.
import { Matrix4, ShaderMaterial, type Texture, Vector2, Vector3 } from "three";
import { missingTexture } from "./resources";

export const shows = ["lit", "textures", "lightmaps", "lumels", "zones", "hulls"] as const;
export type Show = (typeof shows)[number];

const vertexShader = `
  attribute vec4 facing, tint, lumels;
  attribute vec2 repeats;
  uniform bool alarm;
  uniform mat4 toShadowMap;
  uniform float shadowTexel;
  flat varying vec3 vNormal;
  flat varying vec4 vTint;
  varying vec2 vRepeats;
  centroid varying vec2 vLumels;
  varying vec3 vInShadowMap;

  void main() {
    vNormal = normalize(transpose(inverse(mat3(modelMatrix))) * facing.xyz);
    vTint = tint;
    vRepeats = repeats;
    vLumels = alarm ? lumels.zw : lumels.xy;
    // Lifted off its own surface, or that would shade itself.
    vec3 lifted = (modelMatrix * vec4(position, 1.0)).xyz + 1.5 * shadowTexel * vNormal;
    vInShadowMap = (toShadowMap * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
  }`;

const fragmentShader = `
  ${shows.map((name, number) => `const int ${name.toUpperCase()} = ${number};`).join("\n")}
  const int OUTDOORS = 1, PORTAL = 2;
  uniform int show;
  uniform sampler2D image, atlas;
  uniform vec2 atlasSize;
  uniform sampler2DShadow shadowMap;
  uniform vec3 toSun, sun, sky;
  uniform float exposure;
  flat varying vec3 vNormal;
  flat varying vec4 vTint;
  varying vec2 vRepeats;
  centroid varying vec2 vLumels;
  varying vec3 vInShadowMap;

  vec3 lightAt(vec2 lumel, int flags) {
    float facing = dot(vNormal, toSun);
    // Even light still differs a little by direction, or shapes would melt together.
    if (show == TEXTURES || show >= ZONES || lumel.x < -1000.0) return vec3(0.75 + 0.2 * facing);
    vec3 light = textureLod(atlas, lumel / atlasSize, 0.0).rgb;
    if ((flags & OUTDOORS) != 0) light += sky + sun * max(facing, 0.0) * textureLod(shadowMap, vInShadowMap, 0.0);
    return min(light, 1.0);
  }

  void main() {
    int flags = int(vTint.a * 255.0 + 0.5);
    // Every other pixel of a portal is left open, to show the room behind it.
    if ((flags & PORTAL) != 0 && mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0) < 1.0) discard;
    vec3 colour = show <= TEXTURES ? texture2D(image, vRepeats).rgb * exposure : vTint.rgb;
    if (show == LUMELS) {
      vec2 lumel = floor(vLumels);
      colour = (0.15 + 0.85 * lightAt(lumel + 0.5, flags)) * (1.0 - 0.22 * mod(lumel.x + lumel.y, 2.0));
    } else {
      colour *= lightAt(vLumels, flags);
    }
    gl_FragColor = vec4(min(colour, 1.0), 1.0);
  }`;

export class Paint {
  readonly uniforms = {
    show: { value: 0 },
    alarm: { value: false },
    image: { value: missingTexture as Texture },
    atlas: { value: missingTexture as Texture },
    atlasSize: { value: new Vector2(1, 1) },
    shadowMap: { value: null as Texture | null },
    toShadowMap: { value: new Matrix4() },
    shadowTexel: { value: 0 },
    toSun: { value: new Vector3(0, 0, 1) },
    sun: { value: new Vector3() },
    sky: { value: new Vector3() },
    exposure: { value: 1 },
  };

  // The offset leaves room for lines on the surfaces.
  readonly material = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: this.uniforms,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });

  /** For the next draw call. One material serves them all, so that a new scene compiles no shader. */
  dip(image: Texture, atlas: Texture, width: number, height: number): void {
    this.uniforms.image.value = image;
    this.uniforms.atlas.value = atlas;
    this.uniforms.atlasSize.value.set(width, height);
    this.material.uniformsNeedUpdate = true;
  }
}
