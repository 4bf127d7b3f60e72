// What becomes of a reviewed film: History, the video with scores and the log.

import { closing, openDialog } from "../js/dialog.js";
import { button, byId, h, redraw } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { errorText } from "../js/words/errors/index.js";
import { dateAndTime, words } from "../js/words.js";
import { editPlayers } from "./players.js";
import { progressPart } from "./progress.js";
import { change, drawAgain } from "./state.js";
import { clock, texts } from "./words.js";

const MOST_DAMAGES_LISTED = 5;

/** @typedef {import("pigscore/film").FilmView} FilmView */
/** @typedef {import("pigscore/film").FilmReview} FilmReview */

const progress = progressPart("copy", () => change("DELETE", "scored"));
let awaitsCopy = false; // this screen has asked for it

/** @param {FilmView} film */
function warnings({ scan, throws, copying }) {
  if (!scan) return [];
  const { trouble, damaged_at, picture_fault, mirrored, seconds } = scan;
  return [
    trouble && `${errorText(trouble)} ${texts.stopped(clock(seconds))}`,
    !throws && !trouble && texts.noThrows,
    damaged_at.length > 0 && texts.damaged(damaged_at.slice(0, MOST_DAMAGES_LISTED).map(clock).join(", ")),
    picture_fault && texts.faults[picture_fault],
    mirrored && texts.mirrored,
    copying?.trouble && errorText(copying.trouble),
  ].map((text) => text && h("p", { class: "warning" }, icon("warning"), text));
}

/** @param {FilmReview} review */
function historyLine({ in_history, questions }) {
  if (in_history)
    return h("p", { class: "kept" }, icon("check"), h("a", { href: "/#history" }, texts.inHistory));
  return h("p", {}, questions.length ? texts.untilAnswered : texts.notInHistory);
}

/** @type {(key: string, href: string, text: string, primary?: boolean) => Node} */
const download = (key, href, text, primary) =>
  h(
    "a",
    { class: primary ? "button primary" : "button", href, download: true, "data-key": key },
    icon("download"),
    text,
  );

/** @type {(film: FilmView, review: FilmReview) => Node} */
function copyPart({ copying, has_copy }, { questions }) {
  if (copying && !copying.trouble) return progress.element;
  if (has_copy) return download("download", "/api/film/scored.mp4", texts.download, true);
  const start = () => {
    awaitsCopy = true;
    change("POST", "scored", { rolls: words.rolls, ...texts.board });
  };
  return button(
    "save-video",
    start,
    { class: !questions.length && "primary" },
    icon("film"),
    texts.saveVideo,
  );
}

/** @type {(film: FilmView, review: FilmReview) => unknown} */
function finish({ throws }, { questions }) {
  if (!throws) return change("POST", "close", { keep: false });
  const close = (/** @type {boolean} */ keep) => closing(() => change("POST", "close", { keep }));
  return openDialog("small", texts.finish, [
    h("p", {}, texts.finishHelp),
    questions.length > 0 && h("p", { class: "warning" }, icon("warning"), texts.guessesStand),
    button("keep", close(true), { class: "primary", autofocus: true }, icon("check"), texts.finish),
    button("discard", close(false), {}, icon("trash"), texts.discard),
  ]);
}

/** @type {(page: import("pigscore/film").FilmPage, film: FilmView, review: FilmReview) => void} */
export function drawResults(page, film, review) {
  const { copying, has_copy, seconds } = film;
  const rename = () => {
    editPlayers(page);
    drawAgain();
  };
  const facts = [film.revision, review.in_history, has_copy, copying && (copying.trouble ?? true)];
  redraw(byId("results"), facts, () => [
    h("h1", {}, film.name),
    h("p", { class: "soft" }, dateAndTime(film.filmed), seconds && ` · ${clock(seconds)}`),
    warnings(film),
    film.throws > 0 && [
      historyLine(review),
      copyPart(film, review),
      h(
        "div",
        { class: "row" },
        button("change-players", rename, {}, icon("people"), texts.changePlayers),
        download("save-log", "/api/film/log.jsonl", texts.saveLog),
      ),
      h("small", { class: "soft" }, texts.logHelp),
    ],
    button("finish", () => finish(film, review), {}, icon("check"), texts.finish),
  ]);
  if (copying) progress.update(texts.making, seconds && copying.reached / seconds, copying.seconds_left);
  const link = awaitsCopy && byId("results").querySelector('[data-key="download"]');
  if (link instanceof HTMLElement) {
    awaitsCopy = false;
    link.click();
  }
}
