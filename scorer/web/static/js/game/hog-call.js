// Hog Call: another player calls the roll before the pigs are thrown.

import { openDialog, refreshDialog } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { isHost } from "../host.js";
import { icon, pigFace } from "../icons.js";
import { link, send } from "../link.js";
import { CALLS, callName } from "../pigs.js";
import { prefer, preferences } from "../preferences.js";
import { choice } from "../sheet/picker.js";
import { openCall } from "../stakes.js";
import { words } from "../words.js";

export const callPart = h("div", { id: "call" });

function openCalling() {
  const { match, revision } = link.state;
  const callers = match.players.filter(({ can_call }) => can_call).map(({ name }) => name);
  let caller = callers.length === 1 ? callers[0] : callers.find((name) => name === preferences.caller);
  const seat = ({ name, can_call }, at) => {
    const choose = () => {
      caller = name;
      // A phone belongs to one player, so it remembers who calls from it. The main screen is everybody's.
      if (!isHost) prefer({ caller });
      refreshDialog();
    };
    return (
      can_call && button(`caller-${name}`, choose, { "aria-pressed": name === caller }, pigFace(at), name)
    );
  };
  const roll = (call, late) => {
    const act = () => send({ action: "call", player: caller, roll: call.call, revision });
    const face = { key: `call-${call.call}`, name: callName(call), points: 2 * call.points };
    return choice({ ...call, relation: "apart" }, face, act, { disabled: late || !caller });
  };
  const calling = (late) => [
    h("h3", {}, words.whoCalls),
    h("div", { class: "row callers" }, match.players.map(seat)),
    h("h3", {}, words.whatWillBeThrown(match.player)),
    h(
      "div",
      { class: "choices" },
      CALLS.map((call) => roll(call, late)),
    ),
    h("p", { class: "soft" }, words.callHelp),
  ];
  openDialog("calls", words.hogCall, (body) => {
    // Once the pigs have landed it stays open, or a late tap would press what lies under it.
    const late = link.state.revision !== revision;
    redraw(body, [caller, late], () => [
      late && h("p", { class: "warning", role: "alert" }, words.tooLateToCall),
      calling(late),
    ]);
  });
}

export function drawCall({ match, camera }) {
  const called = openCall(match);
  const possible = match.players.some(({ can_call }) => can_call);
  const rolling = camera.status === "rolling";
  callPart.hidden = !called && !possible;
  redraw(callPart, [called, rolling], () =>
    called
      ? h("p", {}, icon("call"), called)
      : button("hog-call", openCalling, { disabled: rolling }, icon("call"), words.hogCall),
  );
}
