// A scene's actions, from the keyboard and from buttons on the screen.

import { byId, element } from "./dom.js";

export interface Binding {
  /** What it does, in a word. */
  label: string;
  /** The key to show on its button. */
  cap: string;
  /** Its keys, as `KeyboardEvent.code` names them. */
  codes: readonly string[];
  /** Its place under the left thumb. Without one, it is under the right. */
  pad?: "left" | "right" | "up" | "down";
}

/** What the player asks for, on one tick. */
export interface Input<Action> {
  /** Down at any time since the last tick, so that the briefest tap counts. */
  held: ReadonlySet<Action>;
  /** Newly down since the last tick. */
  pressed: ReadonlySet<Action>;
}

/** The keys that each kind of element needs for itself, while it has the keyboard's focus. */
const OWN_KEYS: Record<string, RegExp> = {
  "button, summary, [type=checkbox]": /^(Space|Enter)$/,
  "[type=range]": /^(Arrow|Page|Home|End)/,
  a: /^Enter$/,
  aside: /^(ArrowUp|ArrowDown|Page|Home|End|Space)/,
};

function isOwnKey(target: Element, code: string): boolean {
  return Object.entries(OWN_KEYS).some(([kind, keys]) => target.matches(kind) && keys.test(code));
}

/**
 * Each action gets a button, which shows its key and takes any number of fingers or the mouse.
 *
 * A control that was reached by the keyboard keeps the keys that work it. Any other key of the
 * scene's, or Escape, moves the focus to the canvas, and so does pressing a control's button.
 */
export class Keys<Action extends string> {
  private readonly byCode = new Map<string, Action>();
  private readonly buttons = new Map<Element, Action>();
  /** What each key, by its code, and each pointer, by its id, is holding down. */
  private readonly holds = new Map<string | number, Action | undefined>();
  private pressed = new Set<Action>();
  /** What a pointer last went down on. It has the focus only by the way, so it keeps no keys. */
  private clicked: Element | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    bindings: Record<Action, Binding>,
    signal: AbortSignal,
  ) {
    for (const action of Object.keys(bindings) as Action[]) this.bind(action, bindings[action]);
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "The game" });
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      listener: (event: WindowEventMap[Type]) => void,
    ) => {
      addEventListener(type, listener, { signal });
    };
    on("keydown", (event) => {
      this.keyDown(event);
    });
    on("keyup", ({ code }) => {
      this.release(code);
    });
    on("pointerdown", (event) => {
      this.pointerDown(event);
    });
    // A finger may slide from one button to the next.
    on("pointermove", ({ pointerId, x, y }) => {
      if (this.holds.has(pointerId))
        this.hold(pointerId, this.actionOf(document.elementFromPoint(x, y)));
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      on(type, ({ pointerId }) => {
        this.release(pointerId);
      });
    }
    on("contextmenu", (event) => {
      if (this.actionOf(event.target) !== undefined) event.preventDefault();
    });
    on("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.takeFocus();
    });
    on("blur", () => {
      for (const source of this.holds.keys()) this.release(source);
    });
  }

  /** Call this once a tick. */
  read(): Input<Action> {
    const { pressed } = this;
    this.pressed = new Set();
    const down = [...this.holds.values()].filter((action) => action !== undefined);
    return { held: new Set([...down, ...pressed]), pressed };
  }

  private bind(action: Action, { label, cap, codes, pad }: Binding): void {
    // Tab skips it, since the keyboard has the key itself.
    const properties = { type: "button", tabIndex: -1, ariaLabel: label } as const;
    const button = element("button", properties, element("kbd", {}, cap), label);
    button.style.gridArea = pad ?? "";
    byId(pad ? "pad" : "actions").append(button);
    this.buttons.set(button, action);
    for (const code of codes) this.byCode.set(code, action);
  }

  private actionOf(target: EventTarget | null): Action | undefined {
    const button = target instanceof Element ? target.closest("button") : null;
    return button ? this.buttons.get(button) : undefined;
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, target } = event;
    if (code === "Tab") this.clicked = undefined;
    if (code === "Escape") this.takeFocus();
    const action = this.byCode.get(code);
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const isFocused = target instanceof Element && target !== this.clicked;
    if (isFocused && this.actionOf(target) === undefined && isOwnKey(target, code)) return;
    event.preventDefault();
    this.takeFocus();
    this.hold(code, action);
  }

  private pointerDown({ target, pointerId, button }: PointerEvent): void {
    if (target instanceof Element) this.clicked = target.closest("label")?.control ?? target;
    const action = this.actionOf(target);
    if (action !== undefined && button === 0) this.hold(pointerId, action);
  }

  private takeFocus(): void {
    this.canvas.focus({ preventScroll: true });
  }

  private hold(source: string | number, action: Action | undefined): void {
    if (action !== undefined && this.holds.get(source) !== action) this.pressed.add(action);
    this.holds.set(source, action);
    this.showHolds();
  }

  private release(source: string | number): void {
    this.holds.delete(source);
    this.showHolds();
  }

  private showHolds(): void {
    const down = new Set(this.holds.values());
    for (const [button, action] of this.buttons) button.classList.toggle("held", down.has(action));
  }
}
