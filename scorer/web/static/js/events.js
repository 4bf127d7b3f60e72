// The server's stream of states, shared by all tabs.
//
// A browser opens at most six connections to one server, so a stream for each tab would leave none for anything
// else. The tab that holds a lock reads the stream and passes it on. It is the tab that was opened or shown last,
// as a browser may freeze the hidden ones.

const NAME = "pigscore-events";
const SILENCE_MS = 5000; // the server speaks every second
const RETRY_MS = 1000;
const UNAUTHORIZED = 401;

const otherTabs = new BroadcastChannel(NAME);
let hear;
let turn = null; // aborted when this tab asks for the lock anew
let watchdog;
let lastNews;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => askForLock(true), SILENCE_MS + 2 * RETRY_MS);
}

// News is the state as JSON, or else the trouble. The state is repeated with every heartbeat, which mends a tab
// that heard an older one last while the lock changed hands.
function receive({ json, trouble = null }) {
  expectNews();
  const news = json ?? trouble;
  if (news === lastNews) return;
  lastNews = news;
  hear(json ? { state: JSON.parse(json), trouble } : { trouble });
}

function share(news) {
  otherTabs.postMessage(news);
  receive(news);
}

// Resolves when the stream has failed or fallen silent, or the signal is aborted.
function readStream(signal) {
  const stream = new EventSource("/api/events");
  let silence;
  let json;
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(silence);
      signal.removeEventListener("abort", end);
      stream.close();
      resolve();
    };
    const expectMore = () => {
      clearTimeout(silence);
      silence = setTimeout(end, SILENCE_MS);
    };
    const pass = ({ data }) => {
      expectMore();
      json = data || json;
      share({ json });
    };
    stream.addEventListener("message", pass);
    stream.addEventListener("alive", pass);
    stream.addEventListener("error", end);
    signal.addEventListener("abort", end);
    expectMore();
  });
}

// An EventSource does not tell why it failed.
async function findTrouble() {
  const answer = await fetch("/api/state", { signal: AbortSignal.timeout?.(RETRY_MS) }).catch(() => null);
  return answer?.status === UNAUTHORIZED ? "lockedOut" : "offline";
}

async function lead(signal) {
  while (!signal.aborted) {
    await readStream(signal);
    const trouble = !signal.aborted && (await findTrouble());
    if (signal.aborted) return;
    share({ trouble });
    await pause(RETRY_MS);
  }
}

// Takes the lock from its holder, or else waits until the holder is closed.
function askForLock(steal) {
  turn?.abort();
  const mine = (turn = new AbortController());
  const options = steal ? { steal } : { signal: mine.signal };
  navigator.locks.request(NAME, options, () => lead(mine.signal)).catch(() => turn === mine && askForLock(false));
}

export function followEvents(listener) {
  hear = listener;
  otherTabs.addEventListener("message", ({ data }) => receive(data));
  document.addEventListener("visibilitychange", () => document.hidden || askForLock(true));
  document.addEventListener("freeze", () => turn.abort());
  document.addEventListener("resume", () => askForLock(false));
  askForLock(true);
  expectNews();
}
