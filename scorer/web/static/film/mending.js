// What a tile of the score sheet offers when it is tapped.

import { closing, openDialog } from "../js/dialog.js";
import { button, h } from "../js/dom.js";
import { icon, pigFace } from "../js/icons.js";
import { pictureOf, throwIn } from "../js/pigs.js";
import { picker } from "../js/sheet/picker.js";
import { words } from "../js/words.js";
import { playingClip } from "./clip.js";
import { mend } from "./state.js";
import { clock, texts } from "./words.js";

/** @typedef {import("pigscore/film").FilmMatch} FilmMatch */
/** @typedef {import("pigscore/film").FilmLine} FilmLine */

/** @param {Omit<FilmMatch, "lines">} outcome */
const totalsLine = ({ standings, player, turn_points }) =>
  standings
    .map(({ name, total }) => `${name} ${total}${name === player && turn_points ? ` (+${turn_points})` : ""}`)
    .join(" · ");

// A button that shows the totals which it will give.
/** @type {(key: string, sign: Node, text: string, made: import("./state.js").Mend, match: number) => Node} */
function mendButton(key, sign, text, made, match) {
  const outcome = h("small", {}, "…");
  const body = JSON.stringify({ mend: made });
  fetch("/api/film/preview", { method: "POST", headers: { "Content-Type": "application/json" }, body })
    .then((answer) => answer.json())
    .then((matches) => outcome.replaceChildren(totalsLine(matches[match] ?? matches.at(-1))))
    .catch(() => outcome.remove());
  const act = closing(() => mend(made));
  return button(key, act, { class: "mend" }, sign, h("span", {}, text, outcome));
}

/** @type {(action: string, row: number, text: string) => Node} */
function insertButton(action, row, text) {
  const insert = (/** @type {string} */ move) => mend({ action, row, throw: move });
  return button(
    action,
    () => openDialog("picker", words.missedThrow, picker(insert)),
    {},
    icon("plus"),
    text,
  );
}

/** @type {(match: FilmMatch, number: number, line: FilmLine) => void} */
export function openThrow(match, number, { row, entry }) {
  const { player, counted } = entry;
  const isBanked = match.lines.some((line) => line.row === row && line.entry.event === "bank");
  const uncount = { action: "correct", row, throw: null };
  const bank = { action: "bank", row, yes: true };
  const actions = [
    (counted || entry.question) && mendButton("uncount", icon("close"), words.didNotCount, uncount, number),
    entry.points > 0 &&
      !isBanked &&
      mendButton("had-banked", icon("coins"), words.hadBanked(player), bank, number),
    insertButton("insert_before", row, words.insertBefore),
    insertButton("insert_after", row, texts.insertAfter),
  ];
  const throwers = match.standings.map(({ name }, seat) => {
    const reassign = { action: "reassign", row, player: name };
    return (
      name !== player && mendButton(`reassign-${name}`, pigFace(seat), words.threw(name), reassign, number)
    );
  });
  const correct = (/** @type {string} */ move) => mend({ action: "correct", row, throw: move });
  const time = entry.time ?? 0;
  openDialog("picker", `${clock(time)} · ${words.correctThrow(player)}`, [
    h(
      "div",
      { class: "watching" },
      h("div", { class: "evidence" }, entry.picture && pictureOf(entry, words.closeUp), playingClip(time)),
      h("div", { class: "stack" }, actions),
    ),
    picker(correct, counted && throwIn(entry)),
    counted && h("div", { class: "throwers" }, throwers),
  ]);
}

/** @type {(match: FilmMatch, number: number, line: FilmLine) => void} */
export function openBank(_match, number, { row, entry }) {
  const time = entry.time ?? 0;
  openDialog("small", `${clock(time)} · ${words.moves.bank(entry.player, entry.points)}`, [
    playingClip(time + 2),
    mendButton("remove", icon("trash"), words.removals.bank, { action: "bank", row, yes: false }, number),
    insertButton("insert_after", row, words.insertBefore),
  ]);
}
