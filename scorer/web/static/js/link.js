// The line to the server: its state as it changes, and requests.

import { toast } from "./toast.js";
import { words } from "./words.js";
import { errorText } from "./words/errors/index.js";

const SILENCE_MS = 5000; // the server speaks every second
const RETRY_MS = 1000;
const COMMAND_TRIES = 3;
const [UNAUTHORIZED, CONFLICT] = [401, 409];

export const link = { state: null, trouble: null }; // trouble: null, "offline" or "lockedOut"

let stream;
let watchdog;

function update(news) {
  Object.assign(link, news);
  dispatchEvent(new Event("redraw"));
}

function alive() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE_MS);
}

async function reconnect() {
  stream.close();
  clearTimeout(watchdog);
  update({ trouble: link.trouble ?? "offline" });
  const answer = await fetch("/api/state", { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => null);
  if (!answer?.ok) update({ trouble: answer?.status === UNAUTHORIZED ? "lockedOut" : "offline" });
  setTimeout(connect, answer?.ok ? 0 : RETRY_MS);
}

export function connect() {
  stream = new EventSource("/api/events");
  stream.addEventListener("alive", alive);
  stream.addEventListener("error", reconnect);
  stream.addEventListener("message", ({ data }) => {
    alive();
    update({ state: JSON.parse(data), trouble: null });
  });
  alive();
}

const call = (method, path, body) =>
  fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

async function understand(answer) {
  if (!answer) return toast(words.offline);
  const body = await answer.json().catch(() => ({}));
  if (answer.ok) return body;
  return toast(answer.status === CONFLICT ? words.tooLate : errorText(body));
}

// The answer's JSON. A failure is shown to the player, and gives undefined.
export const request = async (method, path, body) =>
  understand(await call(method, path, body).catch(() => null));

// A command may be sent again when its answer is lost, because its id makes it act once.
export async function send(fields, path = "/api/commands") {
  const command = { id: crypto.randomUUID(), revision: link.state.revision, ...fields };
  let answer = null;
  for (let tries = 0; !answer && tries < COMMAND_TRIES; tries += 1) {
    answer = await call("POST", path, command).catch(() => null);
  }
  return understand(answer);
}

// A click handler. The second half of a double tap may come after the first has been shown, when it is
// no longer stale.
export const once = (fields, path) => (event) => event.detail <= 1 && send(fields, path);
