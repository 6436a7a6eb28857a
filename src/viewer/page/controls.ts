// The mouse and the keys that move the camera. Flying has TrenchBroom's bindings.
import type { Camera, Probe } from "./camera";

const radiansPerPixel = 0.005;
const radiansPerSecond = 1.4;
// A pointer that moves no farther than this has clicked.
const clickPixels = 4;

// By the keys' places, so that they lie together on any layout.
const movingKeys = new Set([
  ...["KeyW", "KeyA", "KeyS", "KeyD", "KeyQ", "KeyX"],
  ...["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
  ...["Equal", "Minus", "NumpadAdd", "NumpadSubtract"],
]);

export interface ControlsHost {
  probe: Probe;
  /** In world units a second. */
  flyingSpeed(): number;
  clicked(x: number, y: number): void;
  redraw(): void;
}

/** Whether the key is the page's to act on, and not the browser's, a list's or the dialog's. */
export function isShortcut(event: KeyboardEvent): boolean {
  const isTaken = event.target instanceof Element && event.target.closest("select, dialog") !== null;
  return !isTaken && !event.ctrlKey && !event.metaKey && !event.altKey;
}

export class Controls {
  private readonly held = new Set<string>();
  private shift = false;
  private drag?: { button: number; x: number; y: number; moved: boolean };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly host: ControlsHost,
  ) {
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.dragTo(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", () => (this.drag = undefined));
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: false });
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", (event) => {
      this.shift = event.shiftKey;
      this.held.delete(event.code);
    });
    addEventListener("blur", () => this.held.clear());
  }

  /** Moves the camera by the keys that are held. */
  advance(ms: number): void {
    if (this.held.size === 0) return;
    const axis = (more: string, less: string): number =>
      (Number(this.held.has(more)) - Number(this.held.has(less))) * (ms / 1000);
    const speed = this.host.flyingSpeed() * (this.shift ? 3 : 1);
    this.camera.move(speed * axis("KeyD", "KeyA"), 0, speed * axis("KeyW", "KeyS"), speed * axis("KeyQ", "KeyX"));
    const turn = this.shift ? radiansPerSecond : -radiansPerSecond;
    this.camera.turn(
      turn * axis("ArrowRight", "ArrowLeft"),
      turn * axis("ArrowUp", "ArrowDown"),
      this.shift ? "eye" : "focus",
    );
    this.camera.zoom(Math.exp(1.5 * (axis("Minus", "Equal") + axis("NumpadSubtract", "NumpadAdd"))));
  }

  private keyDown(event: KeyboardEvent): void {
    this.shift = event.shiftKey;
    if (!isShortcut(event) || !movingKeys.has(event.code)) return;
    // Elsewhere the arrows choose among buttons, or scroll.
    if (event.code.startsWith("Arrow") && event.target !== this.canvas && event.target !== document.body) return;
    event.preventDefault();
    if (this.held.has(event.code)) return;
    if (this.held.size === 0) this.camera.refocus(this.host.probe);
    this.held.add(event.code);
    // A tap may be over before the next frame.
    this.advance(20);
    this.host.redraw();
  }

  private press(event: PointerEvent): void {
    this.canvas.setPointerCapture(event.pointerId);
    this.drag = { button: event.button, x: event.clientX, y: event.clientY, moved: false };
  }

  private dragTo(event: PointerEvent): void {
    const drag = this.drag;
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moved && Math.hypot(dx, dy) <= clickPixels) return;
    if (!drag.moved) this.camera.refocus(this.host.probe);
    this.drag = { button: drag.button, x: event.clientX, y: event.clientY, moved: true };
    if (drag.button === 1 || (drag.button === 0 && event.shiftKey)) {
      const scale = this.camera.distance / this.camera.pixelsPerUnit;
      this.camera.move(-dx * scale, dy * scale, 0);
    } else {
      this.camera.turn(
        dx * radiansPerPixel,
        -dy * radiansPerPixel,
        drag.button === 2 && !event.altKey ? "eye" : "focus",
      );
    }
  }

  private release(event: PointerEvent): void {
    if (this.drag?.button === 0 && !this.drag.moved) this.host.clicked(event.offsetX, event.offsetY);
    this.drag = undefined;
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    this.camera.refocus(this.host.probe);
    this.camera.zoom(Math.exp(Math.max(-0.5, Math.min(0.5, pixels * 0.0015))));
  }
}
