import {
  BasicShadowMap,
  BufferAttribute,
  Color,
  DirectionalLight,
  DynamicDrawUsage,
  Fog,
  HemisphereLight,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  SRGBColorSpace,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  CanvasTexture,
  type BufferGeometry,
  type Vector3Like,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Point } from "./contract.js";
import { context2d, element } from "./dom.js";
import { Unsupported, type Stage } from "./scene.js";

const UP = new Vector3(0, 1, 0);
/** In milliseconds. */
const SLOW_FRAME = 50;
/** Of drawn pixels to CSS pixels, along a side. */
const LEAST_RATIO = 0.5;

/** Whether WebGL runs without a GPU, where every pixel counts. */
function isSoftware(): boolean {
  const gl = element("canvas").getContext("webgl2");
  if (gl === null)
    throw new Unsupported("It needs WebGL 2, which this browser lacks or has turned off.");
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const name = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** A three.js scene on the stage's canvas. */
export class View3 {
  readonly scene = new Scene();
  readonly camera: PerspectiveCamera;
  readonly renderer: WebGLRenderer;
  /** Set without a GPU. `?fine` in the address asks for the full picture anyway. */
  readonly isFrugal = isSoftware() && !new URLSearchParams(location.search).has("fine");
  private readonly canvas: HTMLCanvasElement;
  private readonly signal: AbortSignal;
  private ratio = 1;
  private lastFrame = 0;
  private slowFrames = 0;

  constructor(
    { canvas, signal }: Stage,
    eye: Vector3,
    private readonly focus: Vector3,
  ) {
    [this.canvas, this.signal] = [canvas, signal];
    const reach = eye.distanceTo(focus);
    this.camera = new PerspectiveCamera(42, 1, reach / 40, reach * 60);
    this.camera.position.copy(eye);
    this.camera.lookAt(focus);
    this.renderer = new WebGLRenderer({ canvas, alpha: true, antialias: !this.isFrugal });
    this.renderer.shadowMap.enabled = true;
    if (this.isFrugal) this.renderer.shadowMap.type = BasicShadowMap;
    signal.addEventListener("abort", () => {
      // Losing the context frees every buffer and texture at once.
      this.renderer.dispose();
      this.renderer.forceContextLoss();
    });
  }

  /** Lets the pointer turn the camera, down to `lowest` radians from overhead, and zoom it. */
  orbit(lowest: number): void {
    const controls = new OrbitControls(this.camera, this.canvas);
    const reach = this.camera.position.distanceTo(this.focus);
    Object.assign(controls, {
      enablePan: false,
      maxPolarAngle: lowest,
      minDistance: 0.35 * reach,
      maxDistance: 1.7 * reach,
    });
    controls.target.copy(this.focus);
    controls.update();
    this.signal.addEventListener("abort", controls.dispose.bind(controls));
  }

  /** An evening sky, haze that is solid at `haze`, and a low sun whose shadows reach `reach` from the focus. */
  evening(sunward: Vector3, reach: number, haze: number, horizon = "#d9a08c"): void {
    this.scene.fog = new Fog(horizon, 0.3 * haze, haze);
    // The sky is behind the canvas, where it costs no shading.
    const sky = `in oklab, #1d234d, color-mix(in oklab, #4d3a80, ${horizon}) calc(0.6 * var(--horizon)), ${horizon} var(--horizon)`;
    this.canvas.style.background = `linear-gradient(${sky})`;
    const sun = new DirectionalLight("#ffdcb4", 3);
    sun.position
      .copy(sunward)
      .setLength(2 * reach)
      .add(this.focus);
    sun.target.position.copy(this.focus);
    sun.castShadow = true;
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 5 * reach,
    });
    sun.shadow.mapSize.setScalar(this.isFrugal ? 1024 : 2048);
    sun.shadow.normalBias = reach / 300;
    this.scene.add(sun, sun.target, new HemisphereLight("#aeb4f0", "#5a4a52", 1.4));
  }

  /** How far down the picture the horizon is, from 0 to 1. */
  private horizon(): number {
    const ahead = this.focus.clone().sub(this.camera.position).setY(0).add(this.camera.position);
    this.camera.updateMatrixWorld();
    return Math.max((1 - ahead.project(this.camera).y) / 2, 0.05);
  }

  /** Fits the camera to the canvas. A narrow one sees more above and below, not less to the sides. */
  private fit(): Vector2 {
    const size = new Vector2(this.canvas.clientWidth, this.canvas.clientHeight).max(
      new Vector2(1, 1),
    );
    this.camera.aspect = size.x / size.y;
    this.camera.zoom = Math.min(this.camera.aspect / 1.1, 1);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    return size;
  }

  /** Sheds pixels for as long as frames keep coming slowly. */
  private affordableRatio(): number {
    const now = performance.now();
    this.slowFrames = now - this.lastFrame > SLOW_FRAME ? this.slowFrames + 1 : 0;
    this.lastFrame = now;
    if (this.slowFrames > 3)
      [this.ratio, this.slowFrames] = [Math.max(0.8 * this.ratio, LEAST_RATIO), 0];
    return this.ratio;
  }

  render(): void {
    const size = this.fit();
    const ratio = this.isFrugal ? this.affordableRatio() : Math.min(devicePixelRatio, 2);
    this.canvas.style.setProperty("--horizon", `${Math.round(100 * this.horizon())}%`);
    if (
      !this.renderer.getSize(new Vector2()).equals(size) ||
      this.renderer.getPixelRatio() !== ratio
    ) {
      this.renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    this.renderer.render(this.scene, this.camera);
  }

  locate([x, y, z = 0]: Point): [number, number] {
    const size = this.fit();
    const seen = new Vector3(x, y, z).project(this.camera);
    return [(size.x * (1 + seen.x)) / 2, (size.y * (1 - seen.y)) / 2];
  }

  pointer({ offsetX, offsetY }: Pick<PointerEvent, "offsetX" | "offsetY">): Raycaster {
    const [size, caster] = [this.fit(), new Raycaster()];
    caster.setFromCamera(
      new Vector2((2 * offsetX) / size.x - 1, 1 - (2 * offsetY) / size.y),
      this.camera,
    );
    return caster;
  }
}

export function painted(
  width: number,
  height: number,
  paint: (pen: CanvasRenderingContext2D) => void,
): CanvasTexture {
  const canvas = element("canvas", { width, height });
  paint(context2d(canvas));
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** Gives `geometry` room for `most` points, and returns what replaces them. */
export function streamed(geometry: BufferGeometry, most: number): (points: Float32Array) => void {
  const positions = new BufferAttribute(new Float32Array(3 * most), 3).setUsage(DynamicDrawUsage);
  geometry.setAttribute("position", positions);
  return (points) => {
    const kept = points.subarray(0, 3 * most);
    positions.set(kept).clearUpdateRanges();
    positions.addUpdateRange(0, kept.length);
    positions.needsUpdate = kept.length > 0;
    geometry.setDrawRange(0, kept.length / 3);
  };
}

/** Copies of one solid, placed afresh for each frame. Any beyond `most` are left out. */
export class Copies {
  readonly mesh: InstancedMesh;

  constructor(view: View3, geometry: BufferGeometry, most: number) {
    this.mesh = new InstancedMesh(geometry, new MeshLambertMaterial(), most);
    this.mesh.setColorAt(0, new Color());
    Object.assign(this.mesh, {
      count: 0,
      castShadow: true,
      receiveShadow: true,
      frustumCulled: false,
    });
    view.scene.add(this.mesh);
  }

  clear(): void {
    this.mesh.count = 0;
  }

  add(center: Vector3Like, size: Vector3 | number, color: string, turn = new Quaternion()): void {
    const { mesh } = this;
    if (mesh.count === mesh.instanceMatrix.count) return;
    const scale = typeof size === "number" ? new Vector3().setScalar(size) : size;
    mesh.setMatrixAt(mesh.count, new Matrix4().compose(new Vector3().copy(center), turn, scale));
    mesh.setColorAt(mesh.count++, new Color(color));
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    mesh.boundingSphere = null;
  }

  /** Stretches a solid of unit height and radius between two points. */
  span(from: Vector3Like, to: Vector3Like, radius: number, color: string): void {
    const axis = new Vector3().subVectors(to, from);
    const size = new Vector3(radius, axis.length(), radius);
    const turn = new Quaternion().setFromUnitVectors(UP, axis.normalize());
    this.add(new Vector3().lerpVectors(from, to, 0.5), size, color, turn);
  }
}
