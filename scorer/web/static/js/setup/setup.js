// Before a match: who plays, in which order, by which rules.

import { button, byId, focusKey, h, redraw } from "../dom.js";
import { icon, pigFace } from "../icons.js";
import { link, send } from "../link.js";
import { eveningWins } from "../game/winner.js";
import { chosenRules, headStartField, houseRules } from "./house-rules.js";
import { canSeat, isAmong, nameField } from "./names.js";
import { toast } from "../toast.js";
import { standings, words } from "../words.js";

const MOST_SUGGESTIONS = 10;
const form = byId("setup");
let draft = null;

function edit(change) {
  change();
  draft.edits += 1;
  drawSetup(link.state);
}

function addTyped() {
  const name = draft.typed.trim();
  if (!canSeat(name, draft.players)) return false;
  edit(() => Object.assign(draft, { players: [...draft.players, name], typed: "" }));
  return true;
}

function seat(name, at, players) {
  const tool = (sign, label, disabled, change) =>
    button(`${sign}-${name}`, () => edit(change), { "aria-label": label, disabled }, icon(sign));
  const moveBy = (step) => () => players.splice(at + step, 0, ...players.splice(at, 1));
  return h(
    "li",
    {},
    pigFace(at),
    h("b", {}, name),
    h(
      "span",
      { class: "seat-tools" },
      tool("up", words.earlier(name), at === 0, moveBy(-1)),
      tool("down", words.later(name), at === players.length - 1, moveBy(1)),
      tool("close", words.remove(name), false, () => players.splice(at, 1)),
    ),
    draft.headStarts && headStartField(name, draft),
  );
}

function adder() {
  const add = () => {
    addTyped();
    focusKey("name", form);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || !draft.typed.trim()) return;
    event.preventDefault();
    add();
  };
  const field = nameField({
    value: draft.typed,
    oninput: ({ target }) => (draft.typed = target.value),
    onkeydown,
  });
  return h("div", { class: "adder" }, field, button("add", add, {}, icon("plus"), words.add));
}

function suggestions(known) {
  const names = known.filter((name) => !isAmong(name, draft.players)).slice(0, MOST_SUGGESTIONS);
  const add = (name) => () => canSeat(name, draft.players) && edit(() => draft.players.push(name));
  const chip = (name) =>
    button(`add-${name}`, add(name), { "aria-label": words.addPlayer(name) }, icon("plus"), name);
  return names.length > 0 && h("div", { class: "row chips" }, names.map(chip));
}

function resumeOffer({ id, standings: totals }) {
  const resume = button(
    "resume",
    () => send({ action: "resume", match: id }),
    {},
    icon("play"),
    words.resume,
  );
  return h(
    "div",
    { class: "resume" },
    h("p", {}, h("small", {}, words.unfinished), standings(totals)),
    resume,
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (draft.typed.trim() && !addTyped()) return;
  const { players, bestOf, passToBank } = draft;
  if (!players.length) return toast(words.needPlayer);
  send({ action: "start", players, rules: chosenRules(draft), best_of: bestOf, pass_to_bank: passToBank });
});

// A new draft offers the last match's players and rules again.
function newDraft({ lobby, rules: { head_starts, ...rules } }) {
  const headStarts = head_starts ? new Map(Object.entries(head_starts)) : null;
  const players = [...lobby.players];
  return { players, rules, headStarts, bestOf: lobby.best_of, typed: "", begun: Date.now(), edits: 0 };
}

export function drawSetup(state) {
  const { lobby, tonight } = state;
  const offered = JSON.stringify(lobby?.players);
  if (!lobby || draft?.offered !== offered) draft = lobby && { ...newDraft(state), offered };
  if (!draft) return;
  if (draft.switchSeen !== state.passing.on) draft.passToBank = draft.switchSeen = state.passing.on;
  const hasCamera = state.camera.source !== "none";
  redraw(form, [lobby, tonight, draft.begun, draft.edits, draft.passToBank, hasCamera], () => [
    lobby.unfinished && resumeOffer(lobby.unfinished),
    h("div", {}, h("h1", {}, words.whoPlays), h("p", { class: "soft" }, words.youngestFirst)),
    eveningWins(state),
    draft.players.length > 0 && h("ol", { class: "seats" }, draft.players.map(seat)),
    adder(),
    suggestions(lobby.names),
    houseRules(draft, edit, hasCamera),
    h("button", { class: "primary", "data-key": "start" }, words.start),
  ]);
}
