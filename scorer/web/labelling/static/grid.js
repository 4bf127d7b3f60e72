// Confirming a grid of confident proposals at once.

import { byId, fill, h } from "/static/js/dom.js";
import { api, attempt, POSES, pictureUrl, TAB } from "./common.js";
import { words } from "./words.js";

/**
 * @typedef {object} Proposal
 * @property {string} name
 * @property {string} version
 * @property {string | null} origin
 * @property {{ pose: string }[]} pigs
 * @property {string} relation
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("grid"));
const confirmButton = /** @type {HTMLButtonElement} */ (byId("confirm-grid"));
/** @type {Map<Proposal, HTMLInputElement>} */
let ticks = new Map();

const ticked = () => [...ticks.keys()].filter((proposal) => ticks.get(proposal)?.checked);

function showCount() {
  confirmButton.textContent = words.confirmGrid(ticked().length);
}

/** @param {Proposal} proposal @param {HTMLInputElement} tick */
function tile({ name, version, origin, pigs, relation }, tick) {
  const closeUps = pigs.map(({ pose }, pig) => {
    const src = `${pictureUrl(name, "thumbnail")}?pig=${pig}&version=${version}`;
    return h("span", null, h("img", { src, alt: "" }), POSES[pose]);
  });
  return h(
    "label",
    { title: origin ?? name },
    tick,
    closeUps,
    relation !== "apart" && h("b", null, words.page[relation]),
  );
}

/** Nothing can be confirmed before its picture is on the screen. */
async function showNext() {
  confirmButton.disabled = true;
  /** @type {Proposal[]} */
  const proposals = await api("GET", "confident");
  if (!proposals.length) return dialog.close();
  const newTick = () => h("input", { type: "checkbox", checked: true, onchange: showCount });
  ticks = new Map(proposals.map((proposal) => [proposal, newTick()]));
  fill(
    byId("tiles"),
    [...ticks].map(([proposal, tick]) => tile(proposal, tick)),
  );
  showCount();
  if (!dialog.open) dialog.showModal();
  byId("tiles").scrollTop = 0;
  await Promise.all([...dialog.querySelectorAll("img")].map((image) => image.decode()));
  confirmButton.disabled = false;
}

async function confirmTicked() {
  confirmButton.disabled = true;
  const right = Object.fromEntries(ticked().map(({ name, version }) => [name, version]));
  const doubted = [...ticks.keys()].map(({ name }) => name).filter((name) => !(name in right));
  const { confirmed } = await api("POST", "confident", { right, doubted, tab: TAB });
  byId("saving").textContent = words.confirmed(confirmed);
  await showNext();
}

/** The banner lies behind the dialog, so a failure closes it. @param {() => Promise<void>} action */
const orClose = (action) =>
  attempt((/** @type {MouseEvent} */ { detail }) => {
    if (detail > 1) return; // the first half of a double click has brought up pictures that nobody has seen
    return action().catch((error) => {
      dialog.close();
      throw error;
    });
  });

/** @param {() => unknown} onClosed */
export function addGrid(onClosed) {
  byId("open-grid").onclick = orClose(showNext);
  confirmButton.onclick = orClose(confirmTicked);
  byId("close-grid").onclick = () => dialog.close();
  dialog.onclose = onClosed;
}
