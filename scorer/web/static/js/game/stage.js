// The big card: whose turn it is, what is at stake, and the latest throw.

import { button, byId, classes, h, redraw } from "../dom.js";
import { icon, pigFace, seatColour } from "../icons.js";
import { once } from "../link.js";
import { openThrow } from "../sheet/mending.js";
import { SERIES, TURN_ENDERS, pictureOf, pigPair, rollName, throwOf } from "../pigs.js";
import { preferences } from "../preferences.js";
import { goal, phase, pointsLost } from "../stakes.js";
import { callPart, drawCall } from "./hog-call.js";
import { ribbons } from "./moments.js";
import { drawOffer, offerPart } from "./offer.js";
import { drawPassing, passingPart } from "./passing.js";
import { questionCard } from "./question.js";
import { eveningWins, winnerScreen } from "./winner.js";
import { percent, signed, words } from "../words.js";

const LONG_NAME = 10;
const turnPart = h("div", { class: "turn" });
const throwPart = h("div", { class: "spotlight" });
const goalPart = h("p", { id: "goal" });
const hintPart = h("p", { id: "hint" });
const outlook = h("div", { class: "outlook" }, goalPart, callPart);

const seatOf = (match, name) =>
  Math.max(
    match.players.findIndex((player) => player.name === name),
    0,
  );

function hintLine({ advice, risk, win_chance: chance }) {
  const basis = chance === null ? words.ruleOfThumb : words.winChance(percent(chance));
  const facts = h("span", {}, `${words.risk(percent(risk))} · ${basis}`);
  return [h("b", {}, icon("hint"), words.advice[advice]), facts];
}

// An open question holds the latest throw's place, so a later throw is named here.
function thrownSince({ questions, latest_throw: latest }) {
  if (!questions.length || !latest || latest.id <= questions.at(-1).id) return null;
  return `${words.rolls[latest.roll]}${latest.points ? ` +${latest.points}` : ""}`;
}

function turn(match) {
  if (!match.player) return h("h1", { class: "long" }, words.answerToFinish);
  const provisional = match.questions.length > 0 && ` (${words.provisional})`;
  return [
    h("p", { class: "round" }, words.round(match.round), phase(match) && h("b", {}, phase(match))),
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

export function snapshot(entry) {
  if (!entry) {
    const pigs = h("span", { class: "photo" }, pigPair(throwOf(["trotter", "razorback"])));
    return h("div", { class: "snapshot empty" }, pigs, h("span", { class: "caption" }, words.firstThrow));
  }
  const bad = TURN_ENDERS.includes(entry.roll);
  const change = entry.points - pointsLost(entry);
  return button(
    "latest",
    () => openThrow(entry),
    { id: "latest", class: classes({ snapshot: true, bad }) },
    pictureOf(entry),
    h("span", { class: "caption" }, h("b", {}, rollName(entry.roll)), h("small", {}, entry.player)),
    entry.player && h("span", { class: classes({ sticker: true, long: Math.abs(change) > 99 }) }, change ? signed(change) : icon("close")),
  );
}

// Any match can become the first of a series.
function seriesOffer({ series, winner, players }) {
  const offer = (matches) =>
    button(`best-of-${matches}`, once({ action: "again", best_of: matches }), {}, words.bestOf(matches));
  const rivals = players.filter(({ left }) => !left).length > 1;
  return !series && winner && rivals && SERIES.filter((matches) => matches > 1).map(offer);
}

function afterwards(state) {
  const evening = h("div", { class: "row evening" }, eveningWins(state), seriesOffer(state.match));
  const [top, chart] = winnerScreen(state.match);
  return [top, offerPart, passingPart, evening, chart];
}

export function drawStage(state) {
  const { match } = state;
  const stage = byId("stage");
  stage.style = seatColour(seatOf(match, match.player ?? match.winner));
  stage.classList.toggle("finished", match.finished);
  stage.classList.toggle("asking", match.questions.length > 0);
  const parts = match.count ? [throwPart] : [turnPart, throwPart, passingPart, offerPart, outlook, hintPart, ribbons];
  redraw(stage, match.finished ? [match, state.tonight] : Boolean(match.count), () =>
    match.finished ? afterwards(state) : parts,
  );
  drawOffer(match);
  drawPassing(state);
  drawCall(state);
  stage.classList.toggle("querying", !offerPart.hidden || !passingPart.hidden);
  goalPart.textContent = match.questions.length ? "" : goal(match);
  const hint = preferences.hint && !match.questions.length && match.hint;
  hintPart.hidden = !hint;
  redraw(hintPart, hint, () => hint && hintLine(hint));
  const { player, round, turn_points, questions, latest_throw: latest } = match;
  redraw(turnPart, [player, round, turn_points, phase(match), questions, thrownSince(match)], () =>
    turn(match),
  );
  redraw(throwPart, questions.length ? questions : latest, () =>
    questions.length ? questionCard(questions) : snapshot(latest),
  );
}
