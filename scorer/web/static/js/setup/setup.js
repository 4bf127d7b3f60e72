// Before a match: who plays, in which order, by which rules.

import { button, byId, focusKey, h, redraw } from "../dom.js";
import { icon, pigFace } from "../icons.js";
import { link, send } from "../link.js";
import { canSeat, isAmong, nameField } from "./names.js";
import { toast } from "../toast.js";
import { standings, words } from "../words.js";

const MOST_SUGGESTIONS = 10;
const form = byId("setup");
let draft = null;

function edit(change) {
  change();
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
    tool("up", words.earlier(name), at === 0, moveBy(-1)),
    tool("down", words.later(name), at === players.length - 1, moveBy(1)),
    tool("close", words.remove(name), false, () => players.splice(at, 1)),
  );
}

function adder() {
  const add = () => {
    addTyped();
    focusKey("name");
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

function houseRule([rule, { title, ...options }]) {
  const option = ([value, text]) => h("option", { value, selected: value === draft.rules[rule] }, text);
  const onchange = ({ target }) => (draft.rules[rule] = target.value);
  return h("label", {}, title, h("select", { name: rule, onchange }, Object.entries(options).map(option)));
}

function houseRules() {
  const oninput = ({ target }) => (draft.rules.target = target.valueAsNumber);
  const target = h("input", { type: "number", min: 1, required: true, value: draft.rules.target, oninput });
  const fields = [h("label", {}, words.target, target), Object.entries(words.rules).map(houseRule)];
  return h("fieldset", {}, h("legend", {}, words.houseRules), fields);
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
  if (draft.players.length) send({ action: "start", players: draft.players, rules: draft.rules });
  else toast(words.needPlayer);
});

export function drawSetup({ lobby, rules }) {
  if (!lobby) {
    draft = null;
    return;
  }
  const players = lobby.latest?.standings.map(({ name }) => name) ?? [];
  draft ??= { players, rules: { ...rules }, typed: "", begun: Date.now() };
  redraw(form, [lobby, draft.players, draft.begun], () => [
    lobby.unfinished && resumeOffer(lobby.unfinished),
    h("div", {}, h("h1", {}, words.whoPlays), h("p", { class: "soft" }, words.youngestFirst)),
    draft.players.length > 0 && h("ol", { class: "seats" }, draft.players.map(seat)),
    adder(),
    suggestions(lobby.names),
    houseRules(),
    h("button", { class: "primary", "data-key": "start" }, words.start),
  ]);
}
