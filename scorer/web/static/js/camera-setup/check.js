// The camera check as an activity: while this page holds it, no match takes the camera's calls.

import { pause } from "../feeder.js";
import { request } from "../link.js";

const BEAT_MS = 1000;

/** @param {string} method @param {string} path */
const quietly = (method, path) => fetch(path, { method, keepalive: true }).catch(() => null);

// A check that is closed and opened again must end before it begins.
/** @type {Promise<unknown>} */
let inOrder = Promise.resolve();

export class Check {
  /** @type {{ advice: string | null, pigs: number } | null} what the server makes of the picture */
  findings = null;
  #isHeld = true;
  #hasBegun = false;

  constructor() {
    inOrder = inOrder.then(() => request("POST", "/api/check"));
    inOrder.then(() => Promise.all([this.#keepAlive(), this.#followFindings()]));
  }

  // The server lets the check lapse when this page falls silent, so this never waits for the slow findings.
  async #keepAlive() {
    while (this.#isHeld) {
      await quietly("PUT", "/api/check");
      await pause(BEAT_MS);
    }
  }

  async #followFindings() {
    while (this.#isHeld) {
      const answer = await quietly("GET", "/api/camera/check");
      this.findings = answer?.ok ? await answer.json() : null;
      dispatchEvent(new Event("redraw"));
      await pause(BEAT_MS);
    }
  }

  /**
   * Whether another screen has ended it.
   * @param {import("pigscore").State} state
   */
  isOver({ activity }) {
    this.#hasBegun ||= activity === "check";
    return this.#hasBegun && activity !== "check";
  }

  end() {
    this.#isHeld = false;
    inOrder = inOrder.then(() => quietly("DELETE", "/api/check"));
  }
}
