// What the camera makes of who is throwing: its questions about banks, or that it cannot tell the seats apart.

import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { once, request } from "../link.js";
import { words } from "../words.js";

const MOST_LISTED = 6;
export const passingPart = h("div", { id: "passing", class: "query", role: "group", "aria-labelledby": "passing-text" });
let understoodIn = null; // the match in which the players have been told about the seats
let oneByOne = false;

const text = (line, detail) => h("p", {}, h("b", { id: "passing-text" }, line), detail && h("small", {}, detail));
const answer = (key, act, looks, ...face) => button(key, act, { class: looks, "data-once": true }, face);
const decline = (path) => answer("pass-no", () => request("DELETE", path), null, words.no);

const andRedraw = (change) => () => {
  change();
  dispatchEvent(new Event("redraw"));
};

function askingOne({ move, player, points, to }) {
  return [
    text(words.passing.question(to, player, points)),
    answer("pass-yes", once({ action: "bank_after", move }), "primary", icon("coins"), words.passing.yes),
    decline("/api/passing/question"),
  ];
}

function askingAll(questions) {
  const banks = questions.slice(0, MOST_LISTED).map(({ player, points }) => `${player} ${points}`);
  if (questions.length > MOST_LISTED) banks.push("…");
  return [
    text(words.passing.questions(questions.length), banks.join(" · ")),
    answer("pass-all", once({ action: "bank_passes" }), "primary", icon("coins"), words.passing.yesToAll),
    answer("pass-each", andRedraw(() => (oneByOne = true)), null, words.passing.oneByOne),
    decline("/api/passing/questions"),
  ];
}

const telling = (match) => [
  text(words.passing.seatsUnclear),
  button("pass-ok", andRedraw(() => (understoodIn = match.id)), {}, words.close),
];

// It waits while an offer is open, as the answer to that may change who passed the pigs.
export function drawPassing({ match, passing: { questions, on, seats_unclear } }) {
  const tell = on && seats_unclear && understoodIn !== match.id && !match.finished;
  oneByOne &&= questions.length > 0;
  passingPart.hidden = Boolean(match.offer) || (!questions.length && !tell);
  if (passingPart.hidden) return;
  redraw(passingPart, [match.id, questions, oneByOne], () => {
    if (!questions.length) return telling(match);
    return questions.length > 1 && !oneByOne ? askingAll(questions) : askingOne(questions[0]);
  });
}

// What is to be said aloud about a change of the state.
export function passingLines({ news: { bank }, passing: { questions, seats_unclear } }, before) {
  const fresh = questions.length > before.passing.questions.length && questions.at(-1);
  return {
    bank: bank && words.say.banks(bank.player, bank.points, bank.total),
    question: fresh && words.passing.question(fresh.to, fresh.player, fresh.points),
    seats: seats_unclear && !before.passing.seats_unclear && words.passing.seatsUnclear,
  };
}
