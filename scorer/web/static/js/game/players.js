// Joining a match that has begun, leaving it, and coming back.

import { closeDialog, closing, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon, pigFace } from "../icons.js";
import { link, send } from "../link.js";
import { canSeat, isAmong, nameField } from "../setup/names.js";
import { words } from "../words.js";

function seatAction({ name, out, left }, playing) {
  const command = (action) => closing(() => send({ action, player: name }));
  if (left)
    return button(`join-${name}`, command("join"), { "aria-label": words.comesBack(name) }, words.comeBack);
  if (out) return words.out;
  return (
    playing && button(`leave-${name}`, command("leave"), { "aria-label": words.leaves(name) }, words.leave)
  );
}

export function openPlayers() {
  const { players, player: thrower } = link.state.match;
  const names = players.map(({ name }) => name);
  const leavers = players.filter(({ left }) => left).map(({ name }) => name);
  const field = nameField({ autofocus: true });
  const onsubmit = async (event) => {
    event.preventDefault();
    const player = field.value.trim();
    if (!isAmong(player, leavers) && !canSeat(player, names)) return;
    if (await send({ action: "join", player })) closeDialog();
  };
  const seat = (player, at) => h("li", {}, pigFace(at), h("b", {}, player.name), seatAction(player, thrower));
  openDialog("small", words.players, [
    h("ol", { class: "seats" }, players.map(seat)),
    thrower && [
      h("form", { class: "adder", onsubmit }, field, h("button", {}, icon("plus"), words.join)),
      h("p", { class: "soft" }, words.joinNote),
    ],
  ]);
}
