import { button, h } from "../js/dom.js";
import { words } from "../js/words.js";
import { texts } from "./words.js";

// The elements stay while their contents change, so that Cancel is never swapped from under a finger.
/** @type {(key: string, cancel: () => unknown) => { element: HTMLElement, update: Update }} */
export function progressPart(key, cancel) {
  const title = h("p", { id: `${key}-title` });
  const bar = h("progress", { "aria-labelledby": title.id });
  const notes = h("small", { class: "soft" });
  const stop = button(`${key}-cancel`, cancel);
  const element = h("div", { class: "progress" }, h("div", {}, title, bar, notes), stop);

  /** @type {Update} */
  function update(text, share, secondsLeft, note) {
    title.textContent = text;
    if (stop.textContent !== words.cancel) stop.textContent = words.cancel;
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    const left = secondsLeft && secondsLeft > 30 && texts.minutesLeft(Math.round(secondsLeft / 60));
    notes.textContent = [note, left].filter(Boolean).join(" · ");
  }
  return { element, update };
}

/** @typedef {(text: string, share: number | null, secondsLeft?: number | null, note?: string) => void} Update */
