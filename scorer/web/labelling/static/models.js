// Which models are in use, and going back or forward among the tunings.

import { button, byId, h, redraw } from "/static/js/dom.js";
import { api, attempt } from "./common.js";
import { words } from "./words.js";

/** @typedef {{ kind: "shipped" | "tuned" | "given", name: string, tunings: string[] }} Models */

/** A tuning's folder is named after the local time at which it was made. @param {string | null} tuning */
function nameOf(tuning) {
  if (tuning === null) return words.shipped;
  const date = new Date(tuning.replace(/^(.{10})_(\d\d)-(\d\d)-(\d\d).*/, "$1T$2:$3:$4"));
  if (Number.isNaN(date.getTime())) return tuning;
  return words.tunedOn(
    date.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }),
  );
}

/** @param {Models} models @param {boolean} locked @param {() => unknown} onChange */
export function showModels({ kind, name, tunings }, locked, onChange) {
  const choices = [null, ...tunings];
  const inUse = choices.indexOf(kind === "tuned" ? name : null);

  /** @param {string | null} tuning @param {number} place */
  function row(tuning, place) {
    const use = attempt(() => api("POST", "tuning/use", { tuning }).finally(onChange));
    const control =
      place === inUse
        ? h("b", null, words.inUse)
        : button(
            `use-${tuning}`,
            use,
            { disabled: locked },
            place < inUse ? words.rollBack : words.goForward,
          );
    return h("li", { "aria-current": place === inUse }, h("span", null, nameOf(tuning)), control);
  }

  redraw(byId("models"), [kind, name, tunings, locked], () =>
    kind === "given" ? h("li", null, words.given(name)) : choices.map(row).reverse(),
  );
}
