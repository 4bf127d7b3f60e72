// The line to the server: its state as it changes, and requests.

import { followEvents } from "./events.js";
import { clearToast, toast } from "./toast.js";
import { translated } from "./words.js";
import { errorText } from "./words/errors/index.js";
import texts from "./words/server.js";

const COMMAND_TRIES = 3;
const words = translated(texts);

export const link = { state: null, trouble: null }; // trouble: null, "offline" or "lockedOut"

export const connect = () =>
  followEvents((news) => {
    Object.assign(link, news);
    dispatchEvent(new Event("redraw"));
  });

export const troubleText = ({ state, trouble } = link) =>
  (trouble === "offline" && (state?.stopped ? words.stopped : words.offline)) ||
  (trouble && (location.protocol === "http:" ? words.lockedOutHere : words.lockedOut));

const call = (method, path, body) =>
  fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

let failedAt = null; // the path whose failure was shown last

async function understand(path, answer, handlers = {}) {
  const body = await answer?.json().catch(() => ({}));
  if (answer?.ok) {
    if (path === failedAt) {
      failedAt = null;
      clearToast();
    }
    return body;
  }
  if (body?.code in handlers) return void handlers[body.code](body);
  failedAt = path;
  return toast(!answer ? words.notSent : body.code === "stale" ? words.tooLate : errorText(body));
}

// The answer's JSON. A failure is shown to the player, and gives undefined.
export const request = async (method, path, body, handlers) =>
  understand(path, await call(method, path, body).catch(() => null), handlers);

// A command may be sent again when its answer is lost, because its id makes it act once.
// `handlers` maps the codes of refusals to functions that deal with them in place of the usual message.
export async function send(fields, path = "/api/commands", handlers = {}) {
  const command = { id: crypto.randomUUID(), revision: link.state.revision, ...fields };
  let answer = null;
  for (let tries = 0; !answer && tries < COMMAND_TRIES; tries += 1) {
    answer = await call("POST", path, command).catch(() => null);
  }
  return understand(path, answer, handlers);
}

// A click handler. The second half of a double tap may come after the first has been shown, when it is
// no longer stale.
export const once = (fields, path) => (event) => event.detail <= 1 && send(fields, path);
