import "../js/awake.js"; // a phone that locks itself breaks off the upload
import "../js/double-tap.js";
import { button, byId, h, redraw } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { prefer, preferences } from "../js/preferences.js";
import { LANGUAGES, words } from "../js/words.js";
import { drawFile, upload } from "./file.js";
import { drawPlayers } from "./players.js";
import { drawQuestions } from "./questions.js";
import { drawResults } from "./results.js";
import { drawSheets } from "./sheets.js";
import { refresh, shown } from "./state.js";
import { texts } from "./words.js";

function bar() {
  const others = Object.entries(LANGUAGES).filter(([language]) => language !== preferences.language);
  const switches = others.map(([language, { language: name }]) =>
    button("language", () => prefer({ language }), { class: "on-felt", lang: language }, name),
  );
  return [
    h("a", { class: "button on-felt", href: "/" }, icon("back"), words.backToGame),
    h("div", { class: "row" }, switches),
  ];
}

function draw() {
  const { page, trouble } = shown;
  document.documentElement.lang = preferences.language;
  document.title = `${texts.title} · Pig Scorer`;
  redraw(byId("bar"), null, bar);
  redraw(byId("banners"), trouble, () => trouble && h("p", {}, trouble));
  if (!page) return;
  const { film } = page;
  const naming = drawPlayers(page, Boolean(upload));
  const review = !naming && film?.review;
  byId("players").hidden = !naming;
  byId("file").hidden = Boolean(film?.review);
  byId("review").hidden = !review;
  if (!film || !review) return drawFile(page);
  drawQuestions(review);
  drawResults(page, film, review);
  drawSheets(review);
}

addEventListener("redraw", draw);
// Another screen may have gone on with the review.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
draw();
refresh();
