// Choosing a throw from all that there are. Each is one tap away.

import { closing, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { link, send } from "../link.js";
import { THROWS, pigPair, rollName } from "../pigs.js";
import { words } from "../words.js";

function groupOf({ roll, points }) {
  if (points <= 1) return "sides";
  if (roll === "mixed") return "mixed";
  return roll.startsWith("double") ? "doubles" : "single";
}

// What the roll's name leaves open.
function detail(thrown) {
  const names = thrown.poses?.map((pose) => words.poses[pose]);
  const group = groupOf(thrown);
  if (!names || group === "doubles") return null;
  return group === "single" ? `+ ${names[1]}` : names.join(" + ");
}

// A roll as a button with its picture. Pressing it closes the dialog and acts.
export const choice = (thrown, { key, name, note, points, chosen }, act, attributes) =>
  button(
    key,
    closing(act),
    { class: "choice", "aria-current": chosen || null, ...attributes },
    pigPair(thrown),
    h("b", {}, chosen && icon("check"), name),
    h("small", {}, note),
    points > 0 && h("span", { class: "worth" }, points),
  );

// Every throw, in groups. `choose` gets the move of the one that is pressed.
export function picker(choose, current) {
  const tile = (thrown) => {
    const { move, roll, points } = thrown;
    const chosen = thrown === current;
    const face = { key: move, name: rollName(roll), note: detail(thrown), points, chosen };
    return choice(thrown, face, () => choose(move), { autofocus: chosen });
  };
  const groups = Object.entries(words.groups).map(([group, title]) => {
    const tiles = THROWS.filter((thrown) => groupOf(thrown) === group).map(tile);
    return h("section", { class: group }, h("h3", {}, title), h("div", { class: "choices" }, tiles));
  });
  return h("div", { class: "picker" }, groups);
}

export function enterThrow() {
  const { match, revision } = link.state;
  // If the camera scores the throw meanwhile, this entry is refused and so does not count it twice.
  const enter = (move) => send({ action: "throw", throw: move, revision });
  openDialog("picker", words.correctThrow(match.player), picker(enter));
}
