// Says each change of the match once: aloud, and to screen readers.

import { foundMirror } from "../camera-status.js";
import { byId } from "../dom.js";
import { passingLines } from "../game/passing.js";
import { preferences } from "../preferences.js";
import { playSound, wakeAudio } from "./sounds.js";
import { goal, loss, moments, openCall } from "../stakes.js";
import { words } from "../words.js";

const ROLL_MOMENTS = ["double", "oinker", "piggyback"]; // the roll's own name says these
let heard = null;
let waiting;
let mirrorUntold = false; // it is said with a throw, whose words would otherwise cut it off
export let tapped = false;

function rollWords({ roll, points, counted }) {
  if (!counted) return words.didNotCount;
  return points ? `${words.rolls[roll]}, ${points}` : words.rolls[roll];
}

function aboutThrow(entry, match) {
  if (entry.question) {
    const guess = entry.question === "pose" && entry.counted && `${rollWords(entry)}.`;
    return { sound: "question", lines: [guess, words.doubts[entry.question]] };
  }
  const stake = !match.count && entry.points > 0 && match.turn_points > entry.points && words.say.stake(match.turn_points);
  return { sound: entry.roll, lines: [`${rollWords(entry)}.`, stake, entry.roll !== "pig_out" && loss(entry)] };
}

function about({ action, entry }, match, before) {
  if (action === "throw" || action === "revise") return aboutThrow(entry, match);
  if (action === "correct") {
    const asked = before?.questions.find(({ id }) => id === entry.id);
    const confirmed = asked && rollWords(asked) === rollWords(entry);
    const line = confirmed ? `${rollWords(entry)}.` : words.say.correction(rollWords(entry));
    return { sound: entry.counted && !entry.void && entry.roll, lines: [line] };
  }
  if (action === "bank" && !entry.void) {
    return { sound: "bank", lines: [words.say.banks(entry.player, entry.points, entry.total)] };
  }
  if (action === "join") return { lines: [words.say.joins(entry.player)] };
  if (action === "leave") return { lines: [`${words.leaves(entry.player)}.`] };
  if (action === "call" && match.call) return { sound: "question", lines: [`${openCall(match)}.`] };
  return { lines: [words.say.done[action]] };
}

function whatNext(match, before) {
  if (match.finished && match.series?.winner)
    return words.winsSeries(match.series.winner, match.series.best_of);
  if (match.finished) return match.winner ? words.wins(match.winner) : `${words.nobodyWins}.`;
  const sameMatch = before?.id === match.id;
  if (!match.player || (sameMatch && match.player === before.player)) return null;
  return `${words.turnOf(match.player)}.`;
}

const spokenGoal = (match) => !match.questions.length && goal(match) && `${goal(match)}.`;

// Any other voice, the browser's own choice included, may send the players' names to a server.
export function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const local = voices.filter((voice) => voice.localService && voice.lang.startsWith(preferences.language));
  return (
    local.find((voice) => voice.default) ?? local.find((voice) => voice.lang === navigator.language) ?? local[0]
  );
}

function speak(text) {
  const voice = localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

export function hush() {
  clearTimeout(waiting);
  window.speechSynthesis?.cancel();
}

export function announce(state) {
  const before = heard;
  heard = state;
  mirrorUntold ||= foundMirror(state.camera, before?.camera) && Boolean(state.match);
  if (!before || (before.activity === "demo") !== (state.activity === "demo") || before.revision === state.revision || !state.match) return;
  const { sound, lines } = about(state.news, state.match, before.match);
  const cheers = moments(state);
  const changes = cheers.filter(({ kind }) => !ROLL_MOMENTS.includes(kind)).map(({ text }) => text);
  const { bank, question, seats } = passingLines(state, before);
  const { offer } = state.match;
  const asked = offer && offer.id !== before.match?.offer?.id ? words.offerQuestions[offer.kind](offer.player) : question;
  const outlook = asked ? [asked] : [whatNext(state.match, before.match), spokenGoal(state.match)];
  const mirror = mirrorUntold && state.news.action === "throw" && words.mirrorFound;
  if (mirror) mirrorUntold = false;
  const text = [bank, ...lines, ...changes, mirror, ...outlook, seats].filter(Boolean).join(" ");
  byId("said").textContent = text;
  if (preferences.muted) return;
  hush();
  const won = state.match.winner && !before.match?.winner;
  const seconds = playSound(won ? "win" : (cheers.at(-1)?.kind ?? sound));
  waiting = setTimeout(speak, seconds * 1000, text);
}

function setTapped(value) {
  tapped = value;
  dispatchEvent(new Event("redraw"));
}

function onTap() {
  wakeAudio(() => setTapped(false));
  if (tapped) return;
  hush();
  speak(""); // iOS wants the first speech inside a tap
  setTapped(true);
}

addEventListener("click", onTap);
addEventListener("keyup", onTap);
localVoice(); // some browsers begin to load their voices only when they are first asked
