import { element } from "./dom.js";

export interface Slider {
  label: string;
  min: number;
  max: number;
  step: number;
  value: number;
  show: (value: number) => string;
}

/** The row of inputs under a scene. Sliders and switches report their first value at once. */
export class Controls {
  constructor(private readonly row: HTMLElement) {}

  slider({ label, min, max, step, value, show }: Slider, change: (value: number) => void): void {
    const range = { min: String(min), max: String(max), step: String(step), value: String(value) };
    const input = element("input", { type: "range", ariaLabel: label, ...range });
    const output = element("span", { className: "value" });
    const update = () => {
      input.ariaValueText = output.textContent = show(input.valueAsNumber);
      input.style.setProperty("--filled", `${(100 * (input.valueAsNumber - min)) / (max - min)}%`);
      change(input.valueAsNumber);
    };
    input.addEventListener("input", update);
    this.row.append(element("label", { className: "slider" }, label, output, input));
    update();
  }

  toggle(label: string, checked: boolean, change: (isOn: boolean) => void): void {
    const input = element("input", { type: "checkbox", checked });
    input.addEventListener("change", () => {
      change(input.checked);
    });
    this.row.append(element("label", { className: "toggle" }, input, label));
    change(checked);
  }

  button(label: string, press: () => void): void {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", press);
    this.row.append(button);
  }
}
