// "Which camera?": the kinds of camera, each with a picture of how to stand it, and what each needs next.

import { button, h } from "../dom.js";
import { DEVICE, feed, pause } from "../feeder.js";
import { isHost } from "../host.js";
import { icon } from "../icons.js";
import { link, request } from "../link.js";
import { pigPair, throwOf } from "../pigs.js";
import texts from "../words/camera-setup.js";
import { errorText } from "../words/errors/index.js";
import serverTexts from "../words/server.js";
import { translated } from "../words.js";

/**
 * @typedef {"phone" | "computer" | "webcam" | "none"} Kind
 * @typedef {{ index: number, name: string, built_in: boolean | null }} Webcam
 * @typedef {{ address: string, camera: { url: string, qr: string } }} PhoneLink
 */

const LOOK_AGAIN_MS = 3000;
const words = translated(texts);
const phoneWords = translated(serverTexts);
/** @type {Kind[]} */
const KINDS = ["phone", "computer", "webcam", "none"];

export class CameraChoice {
  /** @type {Kind | null} */
  kind = null;
  /** @type {Webcam[] | null} those of the kind, or null while they are looked for */
  webcams = null;
  /** @type {PhoneLink[]} */
  links = [];
  address = 0;
  #feederBefore = link.state.camera.feeder;
  #onChosen;
  #isShown;

  /**
   * @param {() => void} onChosen
   * @param {() => boolean} isShown
   */
  constructor(onChosen, isShown) {
    this.#onChosen = onChosen;
    this.#isShown = isShown;
  }

  /** Whether a phone or this page has begun to send pictures since the choice was opened. */
  get hasNewFeeder() {
    const { feeder } = link.state.camera;
    return Boolean(feeder) && feeder !== this.#feederBefore;
  }

  /** @param {Partial<CameraChoice>} facts */
  #learn(facts) {
    Object.assign(this, facts);
    dispatchEvent(new Event("redraw"));
  }

  /** @param {string} source */
  async #use(source) {
    if (await request("PUT", "/api/camera", { source })) this.#onChosen();
  }

  #useThisDevice() {
    if (link.state.camera.feeder === DEVICE) this.#onChosen();
    else feed();
  }

  async #invitePhone() {
    if (!isHost) return this.#useThisDevice();
    if (link.state.lan || (await request("PUT", "/api/phones", { on: true })))
      this.#learn({ links: (await request("GET", "/api/phones")) ?? [] });
  }

  /** @param {Kind} kind */
  async #findWebcams(kind) {
    const wanted = () => this.kind === kind && this.#isShown();
    while (wanted()) {
      /** @type {Webcam[]} */
      const all = (await request("GET", "/api/cameras")) ?? [];
      const webcams = all.filter((webcam) => webcam.built_in !== (kind === "webcam"));
      if (!wanted()) return;
      this.#learn({ webcams });
      // A camera of unknown kind may face the players, so it is not switched on unasked.
      if (webcams.length === 1 && webcams[0].built_in !== null) return this.#use(`${webcams[0].index}`);
      if (webcams.length > 0 || kind === "computer") return;
      await pause(LOOK_AGAIN_MS);
    }
  }

  /** @param {Kind} kind */
  #pick(kind) {
    const isLooking = this.kind === kind && kind === "webcam" && !this.webcams?.length;
    if (isLooking) return;
    this.#learn({ kind, webcams: null });
    if (kind === "none") this.#use("none");
    else if (kind === "phone") this.#invitePhone();
    else this.#findWebcams(kind);
  }

  /** @param {Kind} kind */
  #card(kind) {
    const { title, text } = words.kinds[kind];
    return button(
      `kind-${kind}`,
      () => this.#pick(kind),
      { "aria-pressed": kind === this.kind },
      h(
        "span",
        { class: "scene" },
        h("img", { src: `/static/steps/${kind}.svg`, alt: "" }),
        pigPair(throwOf(["trotter", "razorback"])),
      ),
      h("b", {}, kind === "phone" && !isHost ? words.thisPhone : title),
      h("small", {}, text),
    );
  }

  #invitation() {
    const chosen = this.links[this.address];
    if (!chosen) return null;
    if (chosen.address.startsWith("127.")) return h("p", { class: "warning" }, phoneWords.noNetwork);
    const [scan, warning, allow] = words.phoneSteps;
    const another = () => this.#learn({ address: (this.address + 1) % this.links.length });
    return h(
      "div",
      { class: "invitation" },
      h("img", {
        class: "code",
        src: chosen.camera.qr,
        alt: phoneWords.qrCode,
        "data-url": chosen.camera.url,
      }),
      h(
        "div",
        { class: "stack" },
        h(
          "ol",
          {},
          h("li", {}, scan),
          h(
            "li",
            {},
            warning,
            words.warningTaps.map((taps) => h("b", {}, taps)),
          ),
          h("li", {}, allow),
        ),
        h(
          "p",
          { class: "row soft" },
          phoneWords.firewall,
          this.links.length > 1 && button("address", another, {}, phoneWords.address),
        ),
      ),
    );
  }

  #webcamList() {
    if (!this.webcams) return h("p", { class: "soft" }, words.looking);
    const none = this.kind === "webcam" ? words.noWebcam : words.noBuiltIn;
    return h(
      "div",
      { class: "row" },
      h("p", {}, this.webcams.length > 0 ? words.whichOne : none),
      this.webcams.map(({ index, name }) => button(`source-${index}`, () => this.#use(`${index}`), {}, name)),
      isHost && button("source-browser", () => this.#useThisDevice(), {}, words.viaBrowser),
    );
  }

  draw() {
    const { given, trouble } = link.state.camera;
    return [
      h("p", { class: "soft" }, words.whichHelp),
      h(
        "div",
        { class: "kinds" },
        KINDS.map((kind) => this.#card(kind)),
      ),
      given && button("source-given", () => this.#use("given"), {}, icon("camera"), given),
      h(
        "div",
        { id: "camera-next", role: "status" },
        this.kind === "phone" && this.#invitation(),
        (this.kind === "computer" || this.kind === "webcam") && this.#webcamList(),
        Boolean(this.webcams?.length) && trouble && h("p", { class: "soft" }, errorText(trouble)),
      ),
    ];
  }
}
