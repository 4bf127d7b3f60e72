// The film as the server has it, and the requests that change it.

import { request } from "../js/link.js";
import { toast } from "../js/toast.js";
import { errorText } from "../js/words/errors/index.js";
import { texts } from "./words.js";

const BUSY_MS = 500;

/** @typedef {import("pigscore/film").FilmPage} FilmPage */
/** @typedef {{ action: string, row: number, throw?: string | null, yes?: boolean, player?: string }} Mend */

export const shown = {
  page: /** @type {FilmPage | null} */ (null),
  trouble: "",
};
let answers = 0;
let timer = 0;

export const drawAgain = () => dispatchEvent(new Event("redraw"));

/** @param {FilmPage} page */
export function show(page) {
  answers += 1;
  Object.assign(shown, { page, trouble: "" });
  drawAgain();
  const jobs = [page.film?.scanning, page.film?.copying];
  if (jobs.some((job) => job && !job.trouble)) refreshSoon();
}

function refreshSoon(milliseconds = BUSY_MS) {
  clearTimeout(timer);
  timer = setTimeout(refresh, milliseconds);
}

export async function refresh() {
  const before = answers;
  const answer = await fetch("/api/film").catch(() => null);
  const body = await answer?.json().catch(() => null);
  if (before !== answers) return; // a change has been answered meanwhile, and that is newer
  if (answer?.ok && body) return show(body);
  shown.trouble = body ? errorText(body) : texts.offline;
  drawAgain();
  refreshSoon(4 * BUSY_MS);
}

function movedOn() {
  toast(texts.movedOn);
  refresh();
}

/** @type {(method: string, path: string, fields?: object) => Promise<boolean>} */
export async function change(method, path, fields) {
  const body = { revision: shown.page?.film?.revision, ...fields };
  const page = await request(method, `/api/film/${path}`, body, { stale: movedOn, no_film: movedOn });
  if (page) show(page);
  return Boolean(page);
}

/** @param {Mend} made */
export const mend = (made) => change("POST", "mends", { mend: made });
