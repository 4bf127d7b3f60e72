// Commands that a player may give faster than the server answers: the keypad's throws, bank, undo and redo.

import { link, send } from "../link.js";

const KEPT_REVISIONS = 20;
let queue = Promise.resolve({ answeredAt: 0 });
let unanswered = 0;
let revisions = []; // those that the latest commands gave

// Whether the match may have come to this revision by a command from here.
export const isOwn = (revision) => unanswered > 0 || revisions.includes(revision);

// Sends a command after the ones before it, if `possible(match)` holds by then.
// The server still refuses it if anybody else has changed the match meanwhile.
export function sendInOrder(fields, possible = () => true) {
  const [seen, givenAt] = [link.state, performance.now()];
  unanswered += 1;
  queue = queue.then(async (previous) => {
    const { match } = previous.answeredAt > givenAt ? previous.state : seen;
    if (!match || !possible(match)) return previous;
    const id = crypto.randomUUID();
    const state = await send({ ...fields, id, revision: seen.revision, after: previous.id });
    if (state) revisions = [...revisions.slice(-KEPT_REVISIONS), state.revision];
    return state ? { id, state, answeredAt: performance.now() } : previous;
  });
  queue.finally(() => (unanswered -= 1));
}
