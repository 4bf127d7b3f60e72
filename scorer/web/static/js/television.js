// The television view: the match in large type, with no controls. It only ever reads the state.

import { byId, classes, fill, h, redraw } from "./dom.js";
import { icon, pigFace, seatColour } from "./icons.js";
import { connect, link, troubleText } from "./link.js";
import { pictureOf } from "./pigs.js";
import { preferences } from "./preferences.js";
import { LANGUAGES, translated, words } from "./words.js";
import texts from "./words/server.js";

const LONG_NAME = 12;
const own = translated(texts);

const seatOf = ({ players }, name) => Math.max(players.findIndex((player) => player.name === name), 0);

const headline = (text, name) => h("h1", { class: classes({ long: name?.length > LONG_NAME }) }, text);

function latestThrow({ questions, latest_throw: latest }) {
  const entry = questions.at(-1) ?? latest;
  if (!entry) return null;
  const roll = entry.counted && entry.roll && `${words.rolls[entry.roll]}${entry.points ? ` +${entry.points}` : ""}`;
  return h("figure", {}, pictureOf(entry), h("figcaption", {}, roll));
}

function turn(match) {
  const { player, questions } = match;
  const phase = (match.tie_break && words.tieBreak) || (match.last_round && words.lastRound);
  const provisional = questions.length > 0 && ` (${words.provisional})`;
  const stake = h("p", {}, h("b", { id: "stake" }, match.turn_points), words.atStake, provisional);
  return [
    h("p", { class: "round" }, words.round(match.round), phase && h("b", {}, phase)),
    headline(player ? words.turnOf(player) : words.answerToFinish, player),
    h("div", { class: "throw" }, player && stake, latestThrow(match)),
    questions.length > 0 && h("p", { id: "question" }, words.doubts[questions.at(-1).question]),
  ];
}

function result(match) {
  const { winner } = match;
  return [
    winner && h("span", { class: "mascot" }, icon("crown"), pigFace(seatOf(match, winner))),
    headline(winner ? words.wins(winner) : words.nobodyWins, winner),
  ];
}

const waiting = () => [h("span", { class: "mascot" }, pigFace()), h("h1", {}, own.waiting)];

function standing(match, { name, total, out, playing }, seat) {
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
    h("b", { class: "name" }, name),
    h("b", { class: "total" }, total),
  );
}

function drawMatch(match) {
  const [now, standings] = [byId("now"), byId("standings")];
  now.style = seatColour(match ? seatOf(match, match.player ?? match.winner) : 0);
  now.classList.toggle("still", !match || match.finished);
  redraw(now, match, () => (!match ? waiting() : match.finished ? result(match) : turn(match)));
  standings.hidden = !match;
  standings.style = `--players: ${match?.players.length ?? 1}`;
  redraw(standings, match, () => match?.players.map((player, seat) => standing(match, player, seat)));
}

function drawStatus({ camera, match, demo }) {
  const watching = match && !match.finished && camera.source !== "none";
  const status = watching && words.statuses[camera.paused ? "paused" : camera.status];
  const facts = [demo && words.demo, match && words.toTarget(match.rules.target)];
  fill(byId("status"), h("b", {}, status), h("span", {}, facts.filter(Boolean).join(" · ")));
}

function draw() {
  document.documentElement.lang = preferences.language;
  Object.assign(byId("offline"), { hidden: !link.trouble, textContent: troubleText() });
  if (!link.state) return;
  drawMatch(link.state.match);
  drawStatus(link.state);
}

// With no menu here, the address may name the language.
const asked = new URLSearchParams(location.search).get("lang");
if (Object.hasOwn(LANGUAGES, asked)) preferences.language = asked;

addEventListener("redraw", draw);
connect();
