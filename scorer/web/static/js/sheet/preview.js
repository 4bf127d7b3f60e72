// Changing the score sheet. A change that moves other turns' points shows its totals before it is made.

import { closeDialog, closing, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { link, request, send } from "../link.js";
import { words } from "../words.js";

const totalOf = (name) => link.state.match?.players.find((player) => player.name === name)?.total;

// The totals in one line: those that change, the thrower's, and those of the players named.
export function outcomeLine({ totals, player, turn_points }, ...named) {
  const matters = ([name, total]) => total !== totalOf(name) || [player, ...named].includes(name);
  const standing = ([name, total]) =>
    `${name} ${total}${name === player && turn_points ? ` (${turn_points} ${words.atStake})` : ""}`;
  return Object.entries(totals).filter(matters).map(standing).join(" · ");
}

function confirm({ totals, player, turn_points }, apply) {
  const row = ([name, total]) =>
    h(
      "li",
      {},
      h("b", {}, name),
      total !== totalOf(name) && h("s", {}, totalOf(name)),
      h("strong", {}, total),
    );
  openDialog("small", words.newTotals, [
    h("p", {}, words.movesOtherTurns),
    h("ol", { class: "seats", id: "preview" }, Object.entries(totals).map(row)),
    player && h("p", {}, `${words.turnOf(player)}, ${turn_points} ${words.atStake}`),
    h(
      "div",
      { class: "row" },
      button("confirm", closing(apply), { class: "primary", autofocus: true }, icon("check"), words.changeIt),
      button("cancel", closeDialog, {}, words.cancel),
    ),
  ]);
}

// Returns a function that sends the command. Moves are numbered within their match, so a command for one
// must not reach the next: there it goes with its old revision, and is refused.
function sender(command, { match, revision }) {
  return () => send({ ...command, ...(link.state.match?.id !== match.id && { revision }) });
}

// Makes a change to the match of the state `seen`, and asks first if it moves other turns' points.
export async function mend(command, seen) {
  const preview = await request("POST", "/api/preview", command);
  if (!preview) return;
  const apply = sender(command, seen);
  if (preview.moved_throws) confirm(preview, apply);
  else apply();
}

async function quietPreview(command) {
  const body = JSON.stringify(command);
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const answer = await fetch("/api/preview", options).catch(() => null);
  return answer?.ok ? answer.json() : null;
}

// A button that shows the totals which its command will give, and so need not ask.
export function mendButton({ key, sign, text, command, named = [], primary = false }, seen) {
  const outcome = h("small", {}, "…");
  let act = () => mend(command, seen);
  const face = [sign, h("span", {}, text, outcome)];
  const control = button(
    key,
    closing(() => act()),
    { class: primary ? "mend primary" : "mend" },
    face,
  );
  quietPreview(command).then((preview) => {
    control.disabled = !preview;
    outcome.textContent = preview ? outcomeLine(preview, ...named) : words.notPossible;
    act = sender(command, seen);
  });
  return control;
}
