// The open questions, one at a time and in the order of the film: an answer can settle later ones.

import { button, byId, h, redraw } from "../js/dom.js";
import { answersTo } from "../js/game/question.js";
import { icon } from "../js/icons.js";
import { pigPair } from "../js/pigs.js";
import { words } from "../js/words.js";
import { pictureWithClip } from "./clip.js";
import { openThrow } from "./mending.js";
import { mend } from "./state.js";
import { clock, texts } from "./words.js";

/** @typedef {import("pigscore/film").FilmReview} FilmReview */
/** @typedef {import("pigscore/film").FilmQuestion} FilmQuestion */
/** @typedef {{ title: string, note: string, picture: string | null, answers: Node[] }} Asked */

// The next question may take this one's place, with the same answers.
const ONCE = { "data-once": true };

/** @type {(review: FilmReview, question: FilmQuestion) => Asked} */
function aboutThrow({ matches }, { row }) {
  const number = matches.findIndex(({ lines }) => lines.some((line) => line.row === row));
  const [line] = matches[number].lines.filter((line) => line.row === row);
  const { entry } = line;
  const answers = answersTo(entry).map((answer, at) => {
    const notes = [answer?.points > 0 && words.points(answer.points), at === 0 && words.bestGuess];
    const name = answer ? words.rolls[/** @type {"sider"} */ (answer.roll)] : words.didNotCount;
    return button(
      `answer-${answer?.move ?? "none"}`,
      () => mend({ action: "correct", row, throw: answer?.move ?? null }),
      { class: at === 0 && "primary", ...ONCE },
      answer && pigPair(answer),
      h("span", {}, h("b", {}, name), h("small", {}, notes.filter(Boolean).join(" · "))),
    );
  });
  const other = button(
    "answer-other",
    () => openThrow(matches[number], number, line),
    {},
    `${words.somethingElse}…`,
  );
  const title = words.doubts[/** @type {"pose"} */ (entry.question)];
  return { title, note: entry.player ?? "", picture: entry.picture, answers: [...answers, other] };
}

/** @type {(review: FilmReview, question: FilmQuestion) => Asked} */
function yesOrNo({ left_out }, { kind, row, player, points, to }) {
  const action = kind === "next_match" ? kind : "bank";
  const answers = [
    button(
      "answer-yes",
      () => mend({ action, row, yes: true }),
      { class: "primary", ...ONCE },
      icon("check"),
      texts.yes,
    ),
    button("answer-no", () => mend({ action, row, yes: false }), ONCE, words.no),
  ];
  const [title, note] =
    kind === "next_match"
      ? [texts.anotherMatch, texts.afterEnd(left_out.length)]
      : [texts.didBank(player ?? "", points), to ? texts.throwsNext(to) : texts.videoEnds];
  return { title, note, picture: null, answers };
}

/** @param {FilmReview} review */
export function drawQuestions(review) {
  const [question] = review.questions;
  byId("asking").hidden = !question;
  redraw(byId("asking"), [question, review.questions.length], () => {
    if (!question) return null;
    const { title, note, picture, answers } = (question.kind === "throw" ? aboutThrow : yesOrNo)(
      review,
      question,
    );
    return [
      h(
        "small",
        { class: "soft" },
        `${texts.questionsLeft(review.questions.length)} · ${clock(question.time)}`,
      ),
      h("h2", {}, title, " ", h("small", { class: "soft" }, note)),
      pictureWithClip(question.time, picture, words.closeUp),
      h("div", { class: "replies" }, answers),
    ];
  });
}
