// The house rules on the first screen. Each control writes into the draft of the match.

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { LIMITS, PRESETS, SERIES } from "../pigs.js";
import { words } from "../words.js";

const RULE_SETS = { classic: { oinker: "total", piggyback: "game" }, family: PRESETS.family };

// Two large buttons, of which at most one is pressed. `options` are `[key, pressed, choose]`.
function eitherOr(title, options) {
  const option = ([key, pressed, choose]) =>
    button(
      key,
      choose,
      { "aria-pressed": pressed },
      h("b", {}, pressed && icon("check"), words.choices[key].title),
      h("small", {}, words.choices[key].text),
    );
  return h("div", { class: "either", role: "group", "aria-label": title }, options.map(option));
}

function ruleSets({ rules }, edit) {
  const option = ([key, set]) => [
    key,
    Object.entries(set).every(([rule, value]) => rules[rule] === value),
    () => edit(() => Object.assign(rules, set)),
  ];
  return eitherOr(words.houseRules, Object.entries(RULE_SETS).map(option));
}

function banking(draft, edit) {
  const option = (key, on) => [key, draft.passToBank === on, () => edit(() => (draft.passToBank = on))];
  return eitherOr(words.banking, [option("bank-by-button", false), option("bank-by-passing", true)]);
}

// A rule's name and control, with the line that explains it.
function explained(key, title, control, help = words.ruleHelp[key]) {
  control.id = `rule-${key}`;
  control.setAttribute("aria-describedby", `help-${key}`);
  return h(
    "li",
    {},
    h("label", { for: control.id }, title),
    control,
    h("small", { id: `help-${key}`, class: "soft" }, help),
  );
}

function select(name, title, options, chosen, choose) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  const onchange = ({ target }) => choose(target.value);
  return explained(name, title, h("select", { name, "data-key": name, onchange }, options.map(option)));
}

function toggle(key, title, checked, set, help) {
  const onchange = ({ target }) => set(target.checked);
  return explained(key, title, h("input", { type: "checkbox", checked, "data-key": key, onchange }), help);
}

// What the folded rules hold that is not usual, so that none applies unseen.
function unusual({ rules, bestOf, headStarts }) {
  const inSet = Object.values(RULE_SETS).some((set) => Object.keys(set).every((rule) => rules[rule] === set[rule]));
  const named = (rule) => `${words.rules[rule].title}: ${words.rules[rule][rules[rule]]}`;
  return [
    `${words.target} ${rules.target || "…"}`,
    bestOf > 1 && words.bestOf(bestOf),
    rules.ending === "first" && words.rules.ending.first,
    ...(inSet ? [] : ["oinker", "piggyback"].map(named)),
    headStarts && words.headStarts,
    rules.hog_call && words.hogCall,
  ].filter(Boolean).join(" · ");
}

function otherRules(draft, edit) {
  const { rules } = draft;
  const summary = h("span", { class: "soft" }, unusual(draft));
  const oninput = ({ target }) => {
    rules.target = target.valueAsNumber;
    summary.textContent = unusual(draft);
  };
  const target = h("input", {
    type: "number",
    min: 1,
    max: LIMITS.target,
    required: true,
    value: rules.target || "",
    "data-key": "target",
    oninput,
    oninvalid: () => (fold.open = true),
  });
  const rule = ([name, { title, ...options }]) =>
    select(name, title, Object.entries(options), rules[name], (value) => edit(() => (rules[name] = value)));
  const lengths = SERIES.map((matches) => [matches, matches === 1 ? words.oneMatch : words.bestOf(matches)]);
  const setLength = (value) => edit(() => (draft.bestOf = Number(value)));
  const setHeadStarts = (on) => edit(() => (draft.headStarts = on ? new Map() : null));
  const setHogCall = (on) => edit(() => (rules.hog_call = on));
  const fold = h(
    "details",
    { open: draft.unfolded, ontoggle: () => (draft.unfolded = fold.open) },
    h("summary", { "data-key": "other-rules" }, h("b", {}, words.otherRules), " ", summary),
    h(
      "ul",
      { class: "other-rules" },
      explained("target", words.target, target),
      select("best-of", words.matches, lengths, draft.bestOf, setLength),
      Object.entries(words.rules).map(rule),
      toggle("head-starts", words.headStarts, Boolean(draft.headStarts), setHeadStarts),
      toggle("hog-call-rule", words.hogCall, rules.hog_call, setHogCall, words.howTo.hogCall(LIMITS.call_total)),
    ),
  );
  return fold;
}

// `edit(change)` makes a change and draws the form again.
export const houseRules = (draft, edit, hasCamera) => [
  ruleSets(draft, edit),
  hasCamera && banking(draft, edit),
  otherRules(draft, edit),
];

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
