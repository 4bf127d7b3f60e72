// Scoring by hand with no camera: one tap or key for each pig.

import { button, byId, h, redraw } from "../dom.js";
import { pigPair, poseImage, throwNamed, throwOf } from "../pigs.js";
import { words } from "../words.js";
import { isOwn, sendInOrder } from "./queue.js";

const POSES = ["side_blank", "side_dot", "razorback", "trotter", "snouter", "jowler"];
const KEYS = [...POSES, "oinker", "piggyback"]; // in the order of the digits that press them
const keypad = byId("keypad");
let firstPig = null;
let revisionSeen = null;

function choose(pose) {
  firstPig = pose;
  dispatchEvent(new Event("redraw"));
}

function press(name) {
  if (POSES.includes(name) && !firstPig) return choose(name);
  sendInOrder({ action: "throw", throw: POSES.includes(name) ? throwOf([firstPig, name]).move : name });
  choose(null);
}

function key(name, at) {
  const isPose = POSES.includes(name);
  // A pose is tapped twice for a double, but an Oinker tapped twice would hit the next player too.
  return button(
    `pad-${name}`,
    () => press(name),
    { "data-once": !isPose, "aria-pressed": isPose ? name === firstPig : null, "aria-keyshortcuts": at + 1 },
    h("kbd", { "aria-hidden": true }, at + 1),
    isPose ? poseImage(name) : pigPair(throwNamed(name)),
    h("span", {}, isPose ? words.poses[name] : words.rolls[name]),
  );
}

// Takes back the first pig of a throw that is half entered, and says whether there was one.
export function dropFirstPig() {
  const begun = Boolean(firstPig);
  if (begun) choose(null);
  return begun;
}

export function pressDigit(digit) {
  if (!keypad.hidden && KEYS[digit - 1]) press(KEYS[digit - 1]);
}

export function drawKeypad({ match, camera, revision }) {
  keypad.hidden = !(match.player || match.count) || camera.source !== "none";
  // A half-entered throw does not outlast a move that was made in any other way.
  if (keypad.hidden || (revision !== revisionSeen && !isOwn(revision))) firstPig = null;
  revisionSeen = revision;
  redraw(keypad, firstPig, () => [
    h(
      "p",
      { id: "keypad-prompt" },
      firstPig ? words.secondPig(words.poses[firstPig]) : words.firstPig,
      firstPig && button("pad-cancel", dropFirstPig, {}, words.cancel),
    ),
    KEYS.map(key),
  ]);
}
