// Guided capture: ask for what the dataset lacks, and take a photo of it.

import { $, api, attempt, element, isForControl, pause, POSES, poseUrl } from "./common.js";
import { words } from "./words.js";

const PREVIEW_MILLISECONDS = 150;
const RETRY_MILLISECONDS = 1000;
const NAMES = { ...POSES, touching: words.page.touching, no_pigs: words.page.noPigs };

export class Capture {
  #want = null;
  #taken = null; // what the last photo was of
  #lacking = {};
  #watching = false;
  #hold = attempt(() => api("PUT", "camera/hold"));

  constructor(onTaken) {
    $("#shoot").onclick = attempt(async () => {
      const want = this.#want;
      $("#shoot").disabled = true;
      const shot = { pose: want in POSES ? want : null, relation: want === "touching" ? want : null };
      const picture = await api("POST", "camera", shot).finally(() => ($("#shoot").disabled = false));
      this.#taken = want;
      onTaken(picture);
    });
    $("#gone-on button").onclick = this.#hold;
    addEventListener("keydown", (event) => {
      if (event.key !== " " || event.repeat || $("#capture").hidden || isForControl(event)) return;
      event.preventDefault();
      $("#shoot").click();
    });
  }

  /** The game has its own camera check. */
  async offerMirror() {
    const box = $("#mirror input");
    const set = (mirrored) => attempt(async () => {
      box.checked = (await api("PUT", "mirror", { mirrored: mirrored() })).mirrored;
      $("#saving").textContent = box.checked ? words.mirrorOn : words.mirrorOff;
    });
    box.onchange = set(() => box.checked);
    $("#mirror button").onclick = set(() => null);
    box.checked = (await api("GET", "mirror")).mirrored;
    $("#mirror").hidden = false;
  }

  show(lacking = this.#lacking) {
    if (JSON.stringify(lacking) !== JSON.stringify(this.#lacking)) this.#offer(lacking);
    this.#lacking = lacking;
    if (!(this.#want in lacking)) this.#want = Object.keys(lacking)[0] ?? "any";
    const again = this.#want === this.#taken && this.#want in POSES;
    const texts = again ? words.again(POSES[this.#want]) : words.requests[this.#want];
    [$("#request").textContent, $("#advice").textContent] = texts;
    $("#wanted").hidden = !(this.#want in POSES);
    if (this.#want in POSES) $("#wanted").src = poseUrl(this.#want);
    for (const button of $("#wants").children) button.setAttribute("aria-pressed", button.value === this.#want);
  }

  /** A game stays paused for as long as frames are asked for, unless its players go on. */
  async watch(isWanted) {
    if (this.#watching) return;
    this.#watching = true;
    const image = $("#viewfinder img");
    await this.#hold();
    while (isWanted()) {
      image.src = `/label/api/camera?at=${Date.now()}`;
      const seen = await image.decode().then(() => true, () => false);
      const held = seen || (await api("GET", "camera/hold").catch(() => true));
      [image.hidden, $("#no-picture").hidden, $("#gone-on").hidden] = [!seen, seen || !held, held];
      $("#capture").classList.toggle("ended", !held);
      await pause(seen ? PREVIEW_MILLISECONDS : RETRY_MILLISECONDS);
    }
    await api("DELETE", "camera/hold").catch(() => null);
    this.#watching = false;
    if (isWanted()) this.watch(isWanted);
  }

  #offer(lacking) {
    const choose = (want) => () => {
      this.#want = want;
      this.show();
    };
    $("#wants").replaceChildren(
      ...Object.entries(lacking).map(([want, count]) =>
        element("button", { value: want, onclick: choose(want) }, NAMES[want], element("b", {}, words.more(count)))),
    );
  }
}
