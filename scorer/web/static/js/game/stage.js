// The big card: whose turn it is, what is at stake, and the latest throw.

import { button, byId, classes, h, redraw } from "../dom.js";
import { icon, pigFace, seatColour } from "../icons.js";
import { correctThrow } from "../sheet/picker.js";
import { TURN_ENDERS, pictureOf, pigPair, throwOf } from "../pigs.js";
import { preferences } from "../preferences.js";
import { questionCard } from "./question.js";
import { winnerScreen } from "./winner.js";
import { percent, words } from "../words.js";

const LONG_NAME = 10;
const turnPart = h("div", { class: "turn" });
const throwPart = h("div", { class: "spotlight" });
const hintPart = h("p", { id: "hint" });

const seatOf = (match, name) =>
  Math.max(
    match.players.findIndex((player) => player.name === name),
    0,
  );

function hintLine({ advice, risk, win_chance: chance }) {
  const outlook = chance === null ? words.ruleOfThumb : words.winChance(percent(chance));
  const facts = h("span", {}, `${words.risk(percent(risk))} · ${outlook}`);
  return [h("b", {}, icon("hint"), words.advice[advice]), facts];
}

// An open question holds the latest throw's place, so a later throw is named here.
function thrownSince({ questions, latest_throw: latest }) {
  if (!questions.length || !latest || latest.id <= questions.at(-1).id) return null;
  return `${words.rolls[latest.roll]}${latest.points ? ` +${latest.points}` : ""}`;
}

function turn(match) {
  if (!match.player) return h("h1", { class: "long" }, words.answerToFinish);
  const phase = (match.tie_break && words.tieBreak) || (match.last_round && words.lastRound);
  const provisional = match.questions.length > 0 && ` (${words.provisional})`;
  return [
    h("p", { class: "round" }, words.round(match.round), phase && h("b", {}, phase)),
    h("h1", { class: classes({ long: match.player.length > LONG_NAME }) }, words.turnOf(match.player)),
    h(
      "p",
      { class: "stake" },
      h("b", { id: "stake", class: classes({ long: match.turn_points > 99 }) }, match.turn_points),
      h("span", {}, pigFace(seatOf(match, match.player)), words.atStake, provisional),
    ),
    thrownSince(match) && h("p", { class: "since" }, thrownSince(match)),
  ];
}

function snapshot(entry) {
  if (!entry) {
    const pigs = h("span", { class: "photo" }, pigPair(throwOf(["trotter", "razorback"])));
    return h("div", { class: "snapshot empty" }, pigs, h("span", { class: "caption" }, words.firstThrow));
  }
  const bad = TURN_ENDERS.includes(entry.roll);
  return button(
    "latest",
    () => correctThrow(entry),
    { id: "latest", class: classes({ snapshot: true, bad }) },
    pictureOf(entry),
    h("span", { class: "caption" }, h("b", {}, words.rolls[entry.roll]), h("small", {}, entry.player)),
    h("span", { class: "sticker" }, bad ? icon("close") : `+${entry.points}`),
  );
}

export function drawStage({ match }) {
  const stage = byId("stage");
  stage.style = seatColour(seatOf(match, match.player ?? match.winner));
  stage.classList.toggle("finished", match.finished);
  stage.classList.toggle("asking", match.questions.length > 0);
  redraw(stage, match.finished && match, () =>
    match.finished ? winnerScreen(match) : [turnPart, throwPart, hintPart],
  );
  const hint = preferences.hint && !match.questions.length && match.hint;
  hintPart.hidden = !hint;
  redraw(hintPart, hint, () => hint && hintLine(hint));
  const { player, round, turn_points, last_round, tie_break, questions, latest_throw: latest } = match;
  redraw(turnPart, [player, round, turn_points, last_round, tie_break, questions, thrownSince(match)], () =>
    turn(match),
  );
  redraw(throwPart, questions.length ? questions : latest, () =>
    questions.length ? questionCard(questions) : snapshot(latest),
  );
}
