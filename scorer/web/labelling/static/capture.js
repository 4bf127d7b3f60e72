// Guided capture: ask for what the dataset lacks, and take a photo of it.

import { $, api, attempt, element, isForControl, pause, POSES, poseUrl } from "./common.js";

const PREVIEW_MILLISECONDS = 150;
const RETRY_MILLISECONDS = 1000;
const REQUESTS = {
  side_blank: ["Lay a pig on its side, dot hidden", "It lies on the flank that has the dot."],
  side_dot: ["Lay a pig on its side, dot up", "The dot faces the ceiling."],
  razorback: ["Lay a pig on its back", "All four feet in the air."],
  trotter: ["Stand a pig on its feet", "All four on the table."],
  snouter: ["Stand a pig as a snouter", "On its snout and both front feet."],
  jowler: ["Stand a pig as a leaning jowler", "On its snout, left ear and one front foot."],
  touching: ["Lay the pigs so that they touch", "In any poses."],
  no_pigs: ["Take the pigs away", "Leave whatever else is usually on the table."],
  any: ["Throw the pigs", "You have some of everything. Ordinary throws still help."],
};
const NAMES = { ...POSES, touching: "Touching", no_pigs: "No pigs" };

export class Capture {
  #want = null;
  #taken = null; // what the last photo was of
  #lacking = {};
  #watching = false;

  constructor(onTaken) {
    $("#shoot").onclick = attempt(async () => {
      const want = this.#want;
      $("#shoot").disabled = true;
      const shot = { pose: want in POSES ? want : null, relation: want === "touching" ? want : null };
      const picture = await api("POST", "camera", shot).finally(() => ($("#shoot").disabled = false));
      this.#taken = want;
      onTaken(picture);
    });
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
      $("#saving").textContent = box.checked ? "Turning pictures back ✓" : "The camera does not mirror ✓";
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
    const [request, advice] = REQUESTS[this.#want];
    const again = this.#want === this.#taken && this.#want in POSES;
    $("#request").textContent = again ? "Now turn it, and move it" : request;
    $("#advice").textContent = again ? `The same pose: ${POSES[this.#want].toLowerCase()}.` : advice;
    $("#wanted").hidden = !(this.#want in POSES);
    if (this.#want in POSES) $("#wanted").src = poseUrl(this.#want);
    for (const button of $("#wants").children) button.setAttribute("aria-pressed", button.value === this.#want);
  }

  async watch() {
    if (this.#watching) return;
    this.#watching = true;
    const image = $("#viewfinder img");
    while (!$("#capture").hidden) {
      image.src = `/label/api/camera?at=${Date.now()}`;
      const seen = await image.decode().then(() => true, () => false);
      [image.hidden, $("#viewfinder p").hidden] = [!seen, seen];
      await pause(seen ? PREVIEW_MILLISECONDS : RETRY_MILLISECONDS);
    }
    this.#watching = false;
  }

  #offer(lacking) {
    const choose = (want) => () => {
      this.#want = want;
      this.show();
    };
    $("#wants").replaceChildren(
      ...Object.entries(lacking).map(([want, count]) =>
        element("button", { value: want, onclick: choose(want) }, NAMES[want], element("b", {}, `${count} more`))),
    );
  }
}
