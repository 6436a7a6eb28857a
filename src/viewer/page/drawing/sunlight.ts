// The sun's shadows, from a picture of the depths that the sun sees.
import {
  type Box3,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  MeshBasicMaterial,
  OrthographicCamera,
  RedFormat,
  type Scene,
  Sphere,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Paint } from "./paint";

// Past this radius, in world units, the picture gets twice as many texels each way.
const largeScene = 40;

export class Sunlight {
  private readonly camera = new OrthographicCamera();
  private readonly depthOnly = new MeshBasicMaterial({
    colorWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 2,
  });
  private readonly target: WebGLRenderTarget;

  constructor(private readonly paint: Paint) {
    const depthTexture = new DepthTexture(1, 1);
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
    this.target = new WebGLRenderTarget(1, 1, { depthTexture, format: RedFormat });
    paint.uniforms.shadowMap.value = depthTexture;
  }

  /** Only what is on layer 0 casts a shadow. */
  cast(renderer: WebGLRenderer, scene: Scene, box: Box3): void {
    const { camera, paint } = this;
    const sphere = box.getBoundingSphere(new Sphere());
    const radius = Math.max(sphere.radius, 1) * 1.02;
    const side = radius > largeScene ? 4096 : 2048;
    camera.left = camera.bottom = camera.near = -radius;
    camera.right = camera.top = camera.far = radius;
    camera.position.copy(sphere.center);
    camera.lookAt(sphere.center.clone().sub(paint.uniforms.toSun.value));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    paint.uniforms.toShadowMap.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    paint.uniforms.shadowTexel.value = (2 * radius) / side;

    this.target.setSize(side, side);
    scene.overrideMaterial = this.depthOnly;
    renderer.setRenderTarget(this.target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
  }
}
