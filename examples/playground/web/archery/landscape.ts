// The range at dusk.

import { scatter, type View2 } from "../view2.js";

const RIDGES = [
  { height: 15, swell: 6, color: "#8b6a8c", foot: "#c08a85" },
  { height: 9, swell: 4, color: "#5b4f7b", foot: "#87658a" },
  { height: 3.6, swell: 2, color: "#343a5f", foot: "#434470" },
];

export function drawLandscape(view: View2, wind: number, ticks: number): void {
  const { left, right, bottom, top } = view.sight;
  const width = right - left;
  const sky = view.gradient(8, 66, "#f2a877", "#b9728a", "#5f5088", "#2f3566", "#1a2145");
  view.box(left, 0, width, top, sky);
  for (let star = 0; star < 90; star++) {
    const [x, y] = [left + width * scatter(star), 36 + 50 * scatter(star + 100)];
    view.disc(
      x,
      y,
      0.05 + 0.08 * scatter(star + 200),
      `rgb(255 255 255 / ${Math.min((y - 34) / 36, 0.8)})`,
    );
  }
  view.glow(71, 19, 26, "#ffd9a0");
  view.disc(71, 19, 3.4, "#ffe9c4");

  for (const [layer, { height, swell, color, foot }] of RIDGES.entries()) {
    const crest = (x: number) =>
      height +
      swell *
        [1, 2.3, 5.1, 11].reduce(
          (sum, k) => sum + Math.sin(k * (x / 15 + 2.4 * layer + 3.1)) / (1.5 * k),
          0,
        );
    const outline = [right, 0, left, 0];
    for (let x = Math.floor(left); x <= right + 1; x++) outline.push(x, crest(x));
    view.shape(outline, view.gradient(0, height + swell, foot, color));
    for (let tree = 0; layer === 2 && tree < 70; tree++) {
      const x = -40 + 160 * scatter(tree + 300);
      const [y, size] = [crest(x) - 0.3, 1.4 + 1.5 * scatter(tree + 400)];
      view.shape([x - 0.27 * size, y, x + 0.27 * size, y, x, y + size], "#363b61");
    }
  }

  for (let gust = 0; wind !== 0 && gust < 26; gust++) {
    const travelled =
      scatter(gust + 500) + (wind * ticks * (0.7 + 0.6 * scatter(gust))) / 60 / width;
    const [x, y] = [
      left + width * (travelled - Math.floor(travelled)),
      6 + 50 * scatter(gust + 600),
    ];
    view.line([x, y, x - 0.35 * wind, y], "#ffffff24", 0.1);
  }

  view.box(left, bottom, width, -bottom, view.gradient(bottom, 0, "#141829", "#1f2740"));
  view.line([left, 0, right, 0], "#566089", 0.16);
  for (let x = 0; x < right - 2; x += 10) {
    view.line([x, 0, x, -0.8], "#566089", 0.12);
    view.label(`${x} m`, x, -2.5, "#8f98b8");
  }
}
