// What the camera makes of who is throwing: its question about a bank, or that it cannot tell the seats apart.

import { button, h, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { once, request } from "../link.js";
import { words } from "../words.js";

export const passingPart = h("div", { id: "passing", role: "group", "aria-labelledby": "passing-text" });
let understoodIn = null; // the match in which the players have been told about the seats

const text = (line) => h("p", { id: "passing-text" }, line);

function asking({ move, player, points, to }) {
  const yes = once({ action: "bank_after", move });
  return [
    text(words.passing.question(to, player, points)),
    button("pass-yes", yes, { class: "primary" }, icon("coins"), words.passing.yes),
    button("pass-no", () => request("DELETE", "/api/passing/question"), {}, words.no),
  ];
}

function telling(match) {
  const understand = () => {
    understoodIn = match.id;
    dispatchEvent(new Event("redraw"));
  };
  return [text(words.passing.seatsUnclear), button("pass-ok", understand, {}, words.close)];
}

export function drawPassing({ match, passing: { question, on, seats_unclear } }) {
  const tell = on && seats_unclear && understoodIn !== match.id && !match.finished;
  passingPart.hidden = !question && !tell;
  if (!passingPart.hidden) redraw(passingPart, [match.id, question], () => (question ? asking(question) : telling(match)));
}

// What is to be said aloud about a change of the state.
export function passingLines({ news: { bank }, passing: { question, seats_unclear } }, before) {
  return {
    bank: bank && words.say.banks(bank.player, bank.points, bank.total),
    question:
      question && !before.passing.question && words.passing.question(question.to, question.player, question.points),
    seats: seats_unclear && !before.passing.seats_unclear && words.passing.seatsUnclear,
  };
}
