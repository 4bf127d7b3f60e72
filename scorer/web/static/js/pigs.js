// Throws: what they are called, and how they are drawn.

import { h } from "./dom.js";
import { words } from "./words.js";

// From the engine: every throw that can be entered or called, the presets, the series and the limits.
export const {
  throws: THROWS,
  calls: CALLS,
  presets: PRESETS,
  series: SERIES,
  limits: LIMITS,
} = await (await fetch("/api/game")).json();

export const TURN_ENDERS = ["pig_out", "oinker", "piggyback"];

export function throwOf(poses) {
  const wanted = [...poses].sort().join();
  return THROWS.find((known) => known.poses && [...known.poses].sort().join() === wanted);
}

export const throwNamed = (move) => THROWS.find((known) => known.move === move);

// The one among THROWS that an entry of the score sheet shows, if it was read at all.
export const throwIn = (entry) =>
  entry.relation === "apart" ? throwOf(entry.poses) : throwNamed(entry.roll);

// A roll's name, with its second name from the box if it has one.
export const rollName = (roll) => (roll === "oinker" ? words.oinkerInFull : words.rolls[roll]);

// A mixed roll is called by its two poses.
export const callName = ({ roll, poses }) =>
  roll === "mixed" ? poses.map((pose) => words.poses[pose]).join(" + ") : words.rolls[roll];

export const poseImage = (pose) => h("img", { class: "pose", src: `/static/poses/${pose}.png`, alt: "" });

export function pigPair(thrown) {
  if (!thrown) return h("span", { class: "pair unread", "aria-hidden": true }, "?");
  return h(
    "span",
    { class: `pair ${thrown.relation}` },
    (thrown.poses ?? ["trotter", "trotter"]).map(poseImage),
  );
}

export const pictureOf = (entry, alt = "") =>
  entry.picture
    ? h("img", { class: "photo", src: entry.picture, alt, loading: "lazy" })
    : h("span", { class: "photo" }, pigPair(throwIn(entry)));
