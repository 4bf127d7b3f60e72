// A ribbon across the stage for each moment: a double, an Oinker, a change of lead, the last round.

import { fill, h } from "../dom.js";
import { ribbonsOf } from "../stakes.js";

const SHOWN_MS = 3000;
let before = null;
let timer;

// Hidden from screen readers, which get the same words from the voice.
export const ribbons = h("div", { id: "moments", "aria-hidden": true });

export function showMoments(state) {
  const fresh = before && before.activity === state.activity && before.revision !== state.revision;
  before = state;
  if (!fresh) return;
  fill(
    ribbons,
    ribbonsOf(state).map(({ kind, text }) => h("p", { "data-moment": kind }, text)),
  );
  clearTimeout(timer);
  timer = setTimeout(fill, SHOWN_MS, ribbons);
}
