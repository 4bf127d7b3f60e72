// Buttons for what would otherwise need the terminal: the demo, and quitting.

import { closeDialog, closing, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { request } from "./link.js";
import { translated } from "./words.js";
import texts from "./words/server.js";

const words = translated(texts);

// Plain HTTP is served only to the computer that runs Pig Scorer.
export const isHost = location.protocol === "http:";

// The demo takes over every screen, so it is not offered in the middle of a match.
export function demoButton({ activity, match }, attributes) {
  if (activity === "demo" || (match && !match.finished)) return null;
  const start = closing(() => request("PUT", "/api/demo"));
  return button("demo", start, attributes, icon("play"), words.watchDemo);
}

export function leaveDemoButton({ activity }, attributes) {
  if (activity !== "demo") return null;
  const leave = closing(() => request("DELETE", "/api/activity"));
  return button("leave-demo", leave, attributes, icon("back"), words.leaveDemo);
}

function askToQuit() {
  const quit = closing(() => request("POST", "/api/quit"));
  openDialog("small", words.reallyQuit, [
    h("p", {}, words.quitNote),
    button("really-quit", quit, { class: "primary" }, icon("power"), words.quit),
    button("keep-playing", closeDialog, {}, words.keepPlaying),
  ]);
}

export const quitButton = (attributes) =>
  isHost ? button("quit", askToQuit, attributes, icon("power"), words.quit) : null;
