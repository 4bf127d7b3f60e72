// Who played, and by which rules. It can be filled in while the video is sent and scanned.

import { button, byId, h, redraw } from "../js/dom.js";
import { icon, pigFace } from "../js/icons.js";
import { LIMITS } from "../js/pigs.js";
import { canSeat, isAmong, nameField } from "../js/setup/names.js";
import { toast } from "../js/toast.js";
import { words } from "../js/words.js";
import { change, drawAgain, shown } from "./state.js";
import { texts } from "./words.js";

const MOST_RECENT_NAMES = 8;

/** @typedef {{ players: string[], rules: Record<string, string | number>, unfolded?: boolean }} Draft */
/** @type {Draft | null} */
let draft = null; // while the form is open
let drafts = 0;
let waitsForUpload = false;
const field = nameField({ enterkeyhint: "next" });

/** @param {import("pigscore/film").FilmPage} page */
export function editPlayers({ players, rules: { target, ending, oinker, piggyback } }) {
  if (draft) return;
  drafts += 1;
  draft = { players: [...players], rules: { target, ending, oinker, piggyback } };
}

/** @param {() => unknown} act */
const editing = (act) => () => {
  act();
  drawAgain();
};

/** @type {(draft: Draft, name: string) => boolean} */
function add({ players }, name) {
  const seated = canSeat(name, players);
  if (seated) players.push(name);
  return seated;
}

/** @param {Draft} draft */
function addTyped(draft) {
  const name = field.value.trim();
  if (name && add(draft, name)) field.value = "";
  drawAgain();
  return !field.value.trim();
}

/** @param {Draft} table */
async function confirm(table) {
  if (!addTyped(table)) return;
  if (!table.players.length) return toast(words.needPlayer);
  waitsForUpload = !shown.page?.film;
  if (!waitsForUpload && (await change("PUT", "table", { table }))) draft = null;
  drawAgain();
}

/** @type {(draft: Draft, name: string, seat: number) => HTMLElement} */
function seatRow({ players }, name, seat) {
  const up = editing(() => players.splice(seat - 1, 2, name, players[seat - 1]));
  const remove = editing(() => players.splice(seat, 1));
  return h(
    "li",
    {},
    pigFace(seat),
    h("b", {}, name),
    seat > 0 && button(`up-${name}`, up, { "aria-label": words.earlier(name) }, icon("up")),
    button(`remove-${name}`, remove, { "aria-label": words.remove(name) }, icon("close")),
  );
}

/** @param {Draft} draft */
function rulesPart(draft) {
  const { rules } = draft;
  const target = h("input", {
    type: "number",
    min: 1,
    max: LIMITS.target,
    required: true,
    value: rules.target,
  });
  target.oninput = () => Object.assign(rules, { target: target.valueAsNumber });
  const choices = Object.entries(words.rules).map(([rule, { title, ...options }]) => {
    const listed = Object.entries(options).map(([value, text]) =>
      h("option", { value, selected: value === rules[rule] }, text),
    );
    const select = h("select", { name: rule }, listed);
    select.onchange = () => Object.assign(rules, { [rule]: select.value });
    return h("label", {}, title, select);
  });
  const fold = h("details", { open: draft.unfolded }, h("summary", {}, words.houseRules), choices);
  fold.ontoggle = () => Object.assign(draft, { unfolded: fold.open });
  return [h("label", {}, words.target, target), fold];
}

/** @type {(draft: Draft, names: string[]) => Parameters<typeof h>[2]} */
function form(draft, names) {
  field.placeholder = field.ariaLabel = words.name;
  field.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || !field.value.trim()) return;
    event.preventDefault();
    addTyped(draft);
  };
  const recent = names.filter((name) => !isAmong(name, draft.players)).slice(0, MOST_RECENT_NAMES);
  /** @param {string} name */
  const offer = (name) => {
    const seat = editing(() => add(draft, name));
    return button(`recent-${name}`, seat, { "aria-label": words.addPlayer(name) }, icon("plus"), name);
  };
  const seats = draft.players.map((name, seat) => seatRow(draft, name, seat));
  const adder = button("add", () => addTyped(draft), {}, icon("plus"), words.add);
  return [
    h("h2", {}, texts.whoPlayed),
    h("p", { class: "soft" }, texts.order),
    seats.length > 0 && h("ol", { class: "stack" }, seats),
    h("div", { class: "row naming" }, field, adder),
    recent.length > 0 && h("div", { class: "row" }, recent.map(offer)),
    rulesPart(draft),
    h("button", { class: "primary", "data-key": "confirm" }, icon("check"), texts.confirm),
  ];
}

// Returns whether the form is shown.
/** @type {(page: import("pigscore/film").FilmPage, uploading: boolean) => boolean} */
export function drawPlayers(page, uploading) {
  if (!page.film && !uploading) waitsForUpload = false;
  else if (!page.named) editPlayers(page);
  const table = draft;
  if (!table || !(page.film || uploading)) return false;
  if (waitsForUpload && page.film) {
    waitsForUpload = false;
    confirm(table);
  }
  byId("players").onsubmit = (event) => {
    event.preventDefault();
    confirm(table);
  };
  redraw(byId("players"), [drafts, table.players], () => form(table, page.names));
  return !waitsForUpload;
}
