// The switches over the picture, and their keys.
import { isShortcut } from "./controls";
import { element } from "./dom";
import { shows } from "./drawing/paint";
import type { Look } from "./drawing/world";

const switchKeys: Partial<Record<string, string>> = {
  g: "wireframe",
  m: "markers",
  l: "alarm",
  p: "play",
  f: "frame",
  "?": "help-button",
};

function checkbox(id: string): HTMLInputElement {
  return element(id, HTMLInputElement);
}

export class Toolbar {
  private readonly radios = [...element("show", HTMLElement).querySelectorAll("input")];
  private readonly level = element("level", HTMLSelectElement);

  constructor(changed: () => void) {
    checkbox("play").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    element("tools", HTMLElement).addEventListener("change", changed);
    element("help-button", HTMLElement).addEventListener("click", () => element("help", HTMLDialogElement).showModal());
    const [button, panel] = [element("panel-button", HTMLElement), element("panel", HTMLElement)];
    button.addEventListener("click", () => {
      panel.hidden = !panel.hidden;
      button.ariaExpanded = String(!panel.hidden);
    });
    addEventListener("keydown", (event) => {
      if (!isShortcut(event) || event.repeat) return;
      const id = switchKeys[event.key.toLowerCase()];
      if (id) element(id, HTMLElement).click();
      else if (/^Digit[1-6]$/.test(event.code)) this.radios[Number(event.code.at(-1)) - 1].click();
    });
  }

  get look(): Look {
    return {
      show: shows[this.radios.findIndex((radio) => radio.checked)],
      wireframe: checkbox("wireframe").checked,
      markers: checkbox("markers").checked,
      alarm: checkbox("alarm").checked,
      level: this.level.value === "by distance" ? "by distance" : Number(this.level.value),
    };
  }

  get playing(): boolean {
    return checkbox("play").checked;
  }

  /** Offers only the switches that mean something for the scene. */
  offer({ levels, alarm, play }: { levels: number; alarm: boolean; play: boolean }): void {
    checkbox("alarm").closest("label")?.toggleAttribute("hidden", !alarm);
    checkbox("play").closest("label")?.toggleAttribute("hidden", !play);
    this.level.hidden = levels < 2;
    if (this.level.length === levels + 1) return;
    const chosen = this.level.value;
    const numbered = Array.from({ length: levels }, (_, level) => new Option(`Level ${level}`, String(level)));
    this.level.replaceChildren(...numbered, new Option("By distance", "by distance"));
    for (const option of this.level.options) if (option.value === chosen) option.selected = true;
  }

  /** Says which level the distance has chosen, if all interiors agree. */
  showChosenLevel(levels: number[]): void {
    const option = this.level.options.item(this.level.length - 1);
    const text = option?.selected && new Set(levels).size === 1 ? `By distance: ${levels[0]}` : "By distance";
    if (option && option.text !== text) option.text = text;
  }
}
