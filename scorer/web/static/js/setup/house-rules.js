// The house rules on the first screen. Each control writes into the draft of the match.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { LIMITS, PRESETS, SERIES } from "../pigs.js";
import { words } from "../words.js";

const BOX_RULES = { oinker: "total", piggyback: "game" };

function select(name, title, options, chosen, choose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => choose(target.value);
  return h(
    "label",
    { class: name in words.rules && "rule" },
    title,
    h("select", { name, "data-key": name, onchange }, options.map(option)),
  );
}

function toggle(key, text, on, set) {
  return button(key, () => set(!on), { "aria-pressed": on }, icon(on ? "check" : "plus"), text);
}

function switches(draft, edit) {
  const { rules } = draft;
  const family = Object.entries(PRESETS.family).every(([rule, value]) => rules[rule] === value);
  const setFamily = (on) => edit(() => Object.assign(rules, on ? PRESETS.family : BOX_RULES));
  const setHeadStarts = (on) => edit(() => (draft.headStarts = on ? new Map() : null));
  const setHogCall = (on) => edit(() => (rules.hog_call = on));
  return h(
    "div",
    { class: "row switches" },
    toggle("family", words.family, family, setFamily),
    toggle("head-starts", words.headStarts, Boolean(draft.headStarts), setHeadStarts),
    toggle("hog-call-rule", words.hogCall, Boolean(rules.hog_call), setHogCall),
    rules.hog_call && h("p", { class: "soft" }, words.howTo.hogCall(LIMITS.call_total)),
  );
}

// `edit(change)` makes a change and draws the form again.
export function houseRules(draft, edit) {
  const { rules } = draft;
  const oninput = ({ target }) => (rules.target = target.valueAsNumber);
  const target = h("input", {
    type: "number",
    min: 1,
    required: true,
    value: rules.target || "",
    "data-key": "target",
    oninput,
  });
  const rule = ([name, { title, ...options }]) =>
    select(name, title, Object.entries(options), rules[name], (value) => edit(() => (rules[name] = value)));
  const lengths = SERIES.map((matches) => [matches, matches === 1 ? words.oneMatch : words.bestOf(matches)]);
  return h(
    "fieldset",
    {},
    h("legend", {}, words.houseRules),
    switches(draft, edit),
    h("label", {}, words.target, target),
    select("best-of", words.matches, lengths, draft.bestOf, (value) => (draft.bestOf = Number(value))),
    Object.entries(words.rules).map(rule),
  );
}

export function headStartField(name, { headStarts }) {
  const oninput = ({ target }) => headStarts.set(name, target.valueAsNumber);
  const field = {
    type: "number",
    min: 0,
    value: headStarts.get(name) || 0,
    "data-key": `head-start-${name}`,
    oninput,
  };
  return h(
    "label",
    { class: "head-start" },
    words.headStart,
    h("input", { ...field, "aria-label": words.headStartOf(name) }),
  );
}

// The rules as the server takes them: head starts only for those who are seated and have one.
export function chosenRules({ rules, players, headStarts }) {
  const starts = players.map((name) => [name, headStarts?.get(name)]).filter(([, points]) => points);
  return { ...rules, head_starts: Object.fromEntries(starts) };
}
