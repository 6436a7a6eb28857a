// Small helpers for building the page. Strings always go in as text.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function fill(id: string, ...children: (Node | string)[]): void {
  element(id, HTMLElement).replaceChildren(...children);
}

/** A label, a bar that is filled to `share`, and a figure. */
export function meterRow(label: string, share: number, figure: string, tone = ""): HTMLElement {
  const filling = make("div", "");
  filling.style.width = `${Math.min(share, 1) * 100}%`;
  return make("div", "row", make("span", "", label), make("div", `meter ${tone}`, filling), make("span", "", figure));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(ms: number): string {
  return ms < 9.95 ? `${ms.toFixed(1)} ms` : ms < 999.5 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function place(file: string, line: number): string {
  return line > 0 ? `${file}:${line}` : file;
}

/** The text, with a place to break the line after each slash. */
export function breakable(text: string): (Node | string)[] {
  return text.split(/(?<=\/)/).flatMap((piece) => [piece, document.createElement("wbr")]);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Calls `show` only with a value that differs from the last, so that what it made keeps its focus and selection. */
export function whenChanged<T>(show: (value: T) => void): (value: T) => void {
  let last = "";
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== last) show(value);
    last = text;
  };
}
