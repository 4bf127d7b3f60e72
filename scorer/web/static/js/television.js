// The television view: the match in large type, with no controls. It only ever reads the state.

import "./awake.js";
import { cameraStatus, pictureFault } from "./camera-status.js";
import { countFigures } from "./count/figures.js";
import { byId, classes, fill, h, redraw } from "./dom.js";
import { ribbons, showMoments } from "./game/moments.js";
import { eveningWins, verdict } from "./game/winner.js";
import { icon, pigFace, seatColour } from "./icons.js";
import { connect, link, troubleText } from "./link.js";
import { pictureOf } from "./pigs.js";
import { preferences } from "./preferences.js";
import { goal, openCall, phase } from "./stakes.js";
import { LANGUAGES, translated, words } from "./words.js";
import texts from "./words/server.js";

const LONG_TEXT = 15; // characters
const own = translated(texts);

const seatOf = ({ players }, seated) => Math.max(players.map(({ name }) => name).indexOf(seated), 0);

const isLong = (text) => text.length > LONG_TEXT;

const headline = (text) => h("h1", { class: classes({ long: isLong(text) }) }, text);

function latestThrow({ player, questions, latest_throw: latest }) {
  const entry = questions.at(-1) ?? latest;
  if (!entry) return null;
  const roll = entry.counted && words.rolls[entry.roll];
  const points = roll && entry.points > 0 && ` +${entry.points}`;
  const thrower = entry.player !== player && h("small", {}, entry.player);
  return h("figure", {}, pictureOf(entry), h("figcaption", {}, roll, points, thrower));
}

function turn(match, { question: pass }) {
  const { player, questions } = match;
  const provisional = questions.length > 0 && ` (${words.provisional})`;
  const passed = pass && words.passing.question(pass.to, pass.player, pass.points);
  const offered = match.offer && words.offerQuestions[match.offer.kind](match.offer.player);
  const open = questions.length ? words.doubts[questions.at(-1).question] : offered || passed || openCall(match);
  const aim = goal(match);
  const stake = h("p", {}, h("b", { id: "stake" }, match.turn_points), words.atStake, provisional);
  return [
    h("p", { class: "round" }, words.round(match.round), phase(match) && h("b", {}, phase(match))),
    headline(player ? words.turnOf(player) : words.answerToFinish),
    h("div", { class: "throw" }, player && stake, latestThrow(match)),
    open && h("p", { id: "open" }, open),
    aim && h("p", { id: "goal" }, aim),
  ];
}

function result(match) {
  const { winner } = match;
  return [
    winner && h("span", { class: "mascot" }, icon("crown"), pigFace(seatOf(match, winner))),
    headline(verdict(match)),
  ];
}

const waiting = () => [h("span", { class: "mascot" }, pigFace()), h("h1", {}, own.waiting)];

function standing(match, { name, total, out, playing, pending_loss }, seat) {
  const current = name === match.player;
  const share = (points) => Math.min(points / match.rules.target, 1);
  const reach = share(total + (current ? match.turn_points : 0));
  return h(
    "li",
    {
      class: classes({ current, out, resting: out || (!playing && match.player) }),
      style: `${seatColour(seat)}; --safe: ${share(total)}; --reach: ${reach}`,
    },
    pigFace(seat),
    h("b", { class: classes({ name: true, long: isLong(name) }) }, name),
    h("b", { class: "total" }, total, pending_loss > 0 && h("small", {}, ` ${words.pendingLoss(pending_loss)}`)),
  );
}

function drawMatch(state) {
  const { match, tonight } = state;
  const [now, standings] = [byId("now"), byId("standings")];
  now.style = seatColour(match ? seatOf(match, match.player ?? match.winner) : 0);
  const playing = match && !match.finished && !match.count;
  now.classList.toggle("still", !playing);
  redraw(now, [match, tonight, state.passing, preferences.kern], () =>
    match?.count
      ? countFigures(match.id, match.count)
      : playing
        ? turn(match, state.passing)
        : [match ? result(match) : waiting(), eveningWins(state)],
  );
  standings.hidden = !match || Boolean(match.count);
  standings.style = `--players: ${match?.players.length ?? 1}`;
  redraw(standings, match, () => match?.players.map((player, seat) => standing(match, player, seat)));
}

function drawStatus({ camera, match, activity }) {
  const watching = match && !match.finished && camera.source !== "none";
  const status = watching && (pictureFault(camera) ?? cameraStatus(camera, activity));
  const facts = [activity === "demo" && words.demo, match && !match.count && words.toTarget(match.rules.target)];
  fill(byId("status"), h("b", {}, status), h("span", {}, facts.filter(Boolean).join(" · ")));
}

function draw() {
  document.documentElement.lang = preferences.language;
  Object.assign(byId("offline"), { hidden: !link.trouble, textContent: troubleText() });
  if (!link.state) return;
  drawMatch(link.state);
  drawStatus(link.state);
  showMoments(link.state);
}

// With no menu here, the address may name the language.
const asked = new URLSearchParams(location.search).get("lang");
if (Object.hasOwn(LANGUAGES, asked)) preferences.language = asked;

byId("status").before(ribbons);
addEventListener("redraw", draw);
connect();
