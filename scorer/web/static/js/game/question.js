// The referee's question: the picture, and the likely answers at one tap each.

import { button, h } from "../dom.js";
import { link } from "../link.js";
import { openThrow } from "../sheet/mending.js";
import { mend } from "../sheet/preview.js";
import { pictureOf, pigPair, throwIn, throwNamed, throwOf } from "../pigs.js";
import { words } from "../words.js";

const MOST_ANSWERS = 4;
const NO_THROW = null;
const LOOKS_LIKE = {
  side_blank: ["side_dot"],
  side_dot: ["side_blank", "jowler"],
  razorback: ["side_blank"],
  trotter: ["snouter"],
  snouter: ["trotter", "jowler"],
  jowler: ["snouter", "side_dot"],
};

function lookAlikes([first, second]) {
  const swaps = (pose, other) => LOOKS_LIKE[pose].map((alike) => throwOf([alike, other]));
  return [...swaps(first, second), ...swaps(second, first)];
}

function rivals({ question, poses }) {
  const apart = poses ? throwOf(poses) : undefined;
  if (question === "one_pig") return [throwNamed("piggyback"), NO_THROW];
  if (question === "missed" || question === "set_down") return [apart, NO_THROW];
  if (question === "piggyback") return [throwNamed("oinker"), apart, NO_THROW];
  if (question === "gap" || question === "oinker") return [throwNamed("oinker"), apart, NO_THROW];
  return [apart, ...(poses ? lookAlikes(poses) : []), NO_THROW];
}

// The best guess first, then those that would score differently.
export function answersTo(entry) {
  const guess = entry.counted ? throwIn(entry) : NO_THROW;
  const before = entry.earlier ? throwIn(entry.earlier) : undefined;
  const all = [guess, before, ...rivals(entry)].filter((answer) => answer !== undefined);
  const same = (one, other) => one?.roll === other?.roll && one?.points === other?.points;
  return all
    .filter((answer, at) => all.findIndex((other) => same(answer, other)) === at)
    .slice(0, MOST_ANSWERS);
}

function answerButton(entry, answer, isGuess) {
  const notes = [answer?.points > 0 && words.points(answer.points), isGuess && words.bestGuess].filter(
    Boolean,
  );
  return button(
    `answer-${answer?.move ?? "none"}`,
    () => mend({ action: "correct", move: entry.id, throw: answer?.move ?? null }, link.state),
    // The next question may take this one's place, with the same answers.
    { class: isGuess ? "answer guess" : "answer", "data-once": true },
    answer && pigPair(answer),
    h(
      "span",
      {},
      h("b", {}, answer ? words.rolls[answer.roll] : words.didNotCount),
      h("small", {}, notes.join(" · ")),
    ),
  );
}

export function questionCard(questions) {
  const entry = questions.at(-1);
  const notes = [entry.player, questions.length > 1 && words.moreQuestions(questions.length - 1)];
  return h(
    "div",
    { id: "question", role: "group", "aria-labelledby": "asked" },
    h("h2", { id: "asked" }, words.doubts[entry.question], h("small", {}, notes.filter(Boolean).join(" · "))),
    pictureOf(entry, words.closeUp),
    h(
      "div",
      { class: "answers" },
      answersTo(entry).map((answer, at) => answerButton(entry, answer, at === 0)),
      button("answer-other", () => openThrow(entry), { class: "answer" }, `${words.somethingElse}…`),
    ),
  );
}
