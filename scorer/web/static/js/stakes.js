// What is at stake, and the moments of a match, in words. Every screen and the voice use these.

import { callName } from "./pigs.js";
import { words } from "./words.js";

// "Ann needs 23", "Bank to reach 100" and the like, or null until the end is near enough to matter.
export const goal = ({ goal, player, rules }) =>
  goal ? words.goals[goal.kind]({ name: player, points: goal.points, target: rules.target }) : null;

export const pointsLost = (entry) => entry.lost_turn + entry.lost_total || 0;

// "Ann loses 60.", or null if the throw cost nothing.
export const loss = (entry) => (pointsLost(entry) ? words.loses(entry.player, pointsLost(entry)) : null);

export const phase = ({ tie_break, last_round, series }) =>
  (tie_break && words.tieBreak) || (last_round && words.lastRound) || (series?.decider && words.decider);

// "Bo calls Snouter", or null when no Hog Call is open.
export const openCall = ({ call }) => (call ? words.calls(call.caller, callName(call)) : null);

const MOMENTS = {
  double: ({ roll }) => `${words.rolls[roll]}!`,
  oinker: (entry) => `${words.rolls.oinker}! ${loss(entry) ?? ""}`.trim(),
  piggyback: (entry) => `${words.rolls.piggyback}! ${loss(entry) ?? ""}`.trim(),
  lead: (_, match) => words.takesLead(match.leader),
  last_round: () => words.lastRound,
  tie_break: () => words.tieBreak,
  call_right: ({ call }) => words.calledRight(call.caller, call.caller_change),
  call_wrong: ({ call }) => words.calledWrong(call.caller, -call.caller_change),
};

// What the latest change brought that deserves a cheer or a groan, as `{ kind, text }`.
export const moments = ({ news, match }) =>
  news.moments.map((kind) => ({ kind, text: MOMENTS[kind](news.entry, match) }));

// The same for the screen, which also shows a bank that nobody pressed.
export function ribbonsOf(state) {
  const { bank } = state.news;
  const banked = bank ? [{ kind: "bank", text: words.moves.bank(bank.player, bank.points) }] : [];
  return [...banked, ...moments(state)];
}
