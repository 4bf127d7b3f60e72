// Commands that a player may give faster than the server answers: the keypad's throws, bank, undo and redo.

import { link, send } from "../link.js";

let queue = Promise.resolve({ answeredAt: 0 });

// Sends a command after the ones before it, if `possible(match)` holds by then.
// The server still refuses it if anybody else has changed the match meanwhile.
export function sendInOrder(fields, possible = () => true) {
  const [seen, givenAt] = [link.state, performance.now()];
  queue = queue.then(async (previous) => {
    const { match } = previous.answeredAt > givenAt ? previous.state : seen;
    if (!match || !possible(match)) return previous;
    const id = crypto.randomUUID();
    const state = await send({ ...fields, id, revision: seen.revision, after: previous.id });
    return state ? { id, state, answeredAt: performance.now() } : previous;
  });
}
