// The totals, and every throw and bank with its time.

import { button, byId, h, redraw } from "../js/dom.js";
import { icon, labelled, pigFace } from "../js/icons.js";
import { tile } from "../js/sheet/trail.js";
import { words } from "../js/words.js";
import { openBank, openThrow } from "./mending.js";
import { change, mend } from "./state.js";
import { clock, texts } from "./words.js";

/** @typedef {import("pigscore/film").FilmReview} FilmReview */
/** @typedef {import("pigscore/film").FilmMatch} FilmMatch */

/** @param {FilmMatch} match */
function scores({ standings, player, turn_points, winner }) {
  const chips = standings.map(({ name, total }, seat) =>
    h(
      "li",
      { class: name === winner && "winner" },
      pigFace(seat),
      name === winner ? words.wins(name) : name,
      " ",
      h("b", {}, total),
      name === player && turn_points > 0 && h("small", {}, ` ${turn_points} ${words.atStake}`),
    ),
  );
  return h("ol", { class: "chips" }, chips);
}

/** @type {(match: FilmMatch, number: number, all: FilmMatch[]) => HTMLElement} */
function sheet(match, number, all) {
  const names = match.standings.map(({ name }) => name);
  const tiles = match.lines.map((line) => {
    const open = line.entry.event === "bank" ? openBank : openThrow;
    // A mend renumbers the moves, but the keyboard finds its tile again by the row.
    const entry = { ...line.entry, id: `${line.entry.event}-${line.row}` };
    const item = tile(entry, names, () => open(match, number, line));
    item.firstElementChild?.append(h("time", {}, clock(line.entry.time ?? 0)));
    return item;
  });
  const title = all.length > 1 ? texts.match(number + 1) : words.throws;
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, title, " ", h("small", {}, tiles.length ? texts.tapOne : words.noThrows)),
    all.length > 1 && scores(match),
    h("ol", { class: "sheet" }, tiles),
  );
}

/** @param {FilmReview} review */
function leftOut({ left_out, questions }) {
  if (!left_out.length || questions.some(({ kind }) => kind === "next_match")) return null;
  const score = () => mend({ action: "next_match", row: left_out[0], yes: true });
  const offer = button("score-rest", score, { class: "on-felt" }, icon("plus"), texts.scoreRest);
  return h("div", { class: "row" }, h("p", {}, texts.afterEnd(left_out.length)), offer);
}

/** @param {FilmReview} review */
export function drawSheets(review) {
  const { matches, can_undo, can_redo } = review;
  const last = matches[matches.length - 1];
  /** @type {(action: "undo" | "redo", possible: boolean) => Node} */
  const step = (action, possible) =>
    button(
      action,
      () => change("POST", action),
      { class: "on-felt", disabled: !possible },
      labelled(action, words[action]),
    );
  redraw(byId("totals"), [{ ...last, lines: null }, can_undo, can_redo], () => [
    scores(last),
    step("undo", can_undo),
    step("redo", can_redo),
  ]);
  redraw(byId("sheets"), review, () => [matches.map(sheet), leftOut(review)]);
}
