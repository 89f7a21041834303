import type { Point } from "./contract.js";
import { context2d } from "./dom.js";

export interface Xy {
  x: number;
  y: number;
}

/** What must be in view, in metres. Any spare height is shared out by `spareBelow`. */
export interface Frame {
  left: number;
  right: number;
  bottom: number;
  top: number;
  spareBelow: number;
}

/** A canvas drawn in metres, with +Y up. */
export class View2 {
  readonly pen: CanvasRenderingContext2D;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly frame: Frame,
  ) {
    this.pen = context2d(canvas);
  }

  /** What is in view, and the pixels to a metre. */
  get sight() {
    const { left, right, bottom, top, spareBelow } = this.frame;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = Math.max(Math.min(width / (right - left), height / (top - bottom)), 1e-3);
    const x = (left + right - width / scale) / 2;
    const y = bottom - spareBelow * (height / scale - (top - bottom));
    return { scale, left: x, right: x + width / scale, bottom: y, top: y + height / scale };
  }

  /** Fits the canvas to the page, and sets the pen's units. */
  begin(): void {
    const { canvas, pen } = this;
    const [ratio, { scale, left, top }] = [Math.min(devicePixelRatio, 2), this.sight];
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const unit = scale * ratio;
    pen.setTransform(unit, 0, 0, -unit, -left * unit, top * unit);
    pen.lineCap = pen.lineJoin = "round";
  }

  locate([x, y]: Point): [number, number] {
    const { scale, left, top } = this.sight;
    return [(x - left) * scale, (top - y) * scale];
  }

  pointer({ offsetX, offsetY }: PointerEvent): Xy {
    const { scale, left, right, top } = this.sight;
    const x = Math.min(Math.max(left + offsetX / scale, left), right);
    return { x, y: top - Math.max(offsetY, 0) / scale };
  }

  /** Evenly spaced colours, from `low` up to `high`. */
  gradient(low: number, high: number, ...colors: string[]): CanvasGradient {
    const gradient = this.pen.createLinearGradient(0, low, 0, high);
    for (const [at, color] of colors.entries())
      gradient.addColorStop(at / (colors.length - 1), color);
    return gradient;
  }

  box(left: number, bottom: number, width: number, height: number, paint: Paint): void {
    this.pen.fillStyle = paint;
    this.pen.fillRect(left, bottom, width, height);
  }

  disc(x: number, y: number, radius: number, paint: Paint): void {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = paint;
    this.pen.fill();
  }

  /** `color` is `#rrggbb`. */
  glow(x: number, y: number, radius: number, color: string): void {
    const gradient = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    for (const [at, alpha] of ["99", "44", "16", "00"].entries())
      gradient.addColorStop(at / 3, color + alpha);
    this.disc(x, y, radius, gradient);
  }

  /** Fills a polygon, whose corners are x and y by turns. */
  shape(corners: number[], paint: Paint): void {
    this.trace(corners);
    this.pen.fillStyle = paint;
    this.pen.fill();
  }

  line(corners: number[], paint: Paint, width: number, dashes: number[] = []): void {
    this.trace(corners);
    Object.assign(this.pen, { strokeStyle: paint, lineWidth: width });
    this.pen.setLineDash(dashes);
    this.pen.stroke();
  }

  label(text: string, x: number, y: number, color: string): void {
    this.placed({ x, y }, 0, () => {
      const pixel = 1 / this.sight.scale;
      this.pen.scale(pixel, -pixel);
      Object.assign(this.pen, {
        font: "11px system-ui, sans-serif",
        textAlign: "center",
        fillStyle: color,
      });
      this.pen.fillText(text, 0, 0);
    });
  }

  /** Draws in a body's own frame. */
  placed({ x, y }: Xy, angle: number, draw: () => void): void {
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(angle);
    draw();
    this.pen.restore();
  }

  private trace(corners: number[]): void {
    this.pen.beginPath();
    for (let at = 0; at < corners.length; at += 2)
      this.pen.lineTo(corners[at] ?? 0, corners[at + 1] ?? 0);
  }
}

type Paint = string | CanvasGradient;

/** A fixed number from 0 to 1 for each seed, to scatter scenery by. */
export function scatter(seed: number): number {
  const mixed = Math.imul(seed + 1, 0x9e3779b1);
  const folded = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return (Math.imul(folded ^ (folded >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}
