// What else there is to do besides a match: the demo, counting throws, and scoring a video.

import { closing } from "./dialog.js";
import { button, byId, h, redraw } from "./dom.js";
import { demoButton } from "./host.js";
import { icon } from "./icons.js";
import { send } from "./link.js";
import { words } from "./words.js";

/** @param {string} prefix of the controls' keys @param {string} looks their class */
export const otherUses = (prefix, looks = "") => [
  button(
    `${prefix}count`,
    closing(() => send({ action: "count" })),
    { class: looks },
    icon("tally"),
    words.countThrows,
  ),
  filmLink(prefix, looks),
];

/** @param {string} prefix @param {string} looks */
export const filmLink = (prefix, looks) =>
  h(
    "a",
    { class: `button ${looks}`, href: "/film/", "data-key": `${prefix}film` },
    icon("film"),
    words.scoreVideo,
  );

/** @param {import("pigscore").State} state */
export function drawOtherUses(state) {
  const row = byId("other-uses");
  row.hidden = Boolean(state.match);
  redraw(row, state.activity, () => [demoButton(state, { class: "on-felt" }), otherUses("", "on-felt")]);
}
