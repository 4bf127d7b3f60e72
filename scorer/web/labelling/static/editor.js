// Labelling one picture after another. Each change is shown at once, and saved in the order in which it was made.

import { $, api, complain, pause, picturePath, pictureUrl, TAB } from "./common.js";
import { showPanel } from "./panel.js";
import { Shelf } from "./shelf.js";
import { lengthOf, moved, Stage, tidied } from "./stage.js";
import { words } from "./words.js";

const ZOOM_STEP = 1.5;
const NUDGE = 0.04; // of the box's length
const NEW_BOX = 90; // pixels of the screen
const RETRY_MILLISECONDS = 1000;
const CONFLICT = 409;
const GONE = 404;

const isComplete = ({ pigs, relation }) => ["touching", "stacked"].includes(relation) || pigs.every((pig) => pig.pose);

export class Editor {
  picture = null;
  #chosen = 0;
  #stage = new Stage({ onChoose: (index) => this.choose(index), onBox: (index, box) => this.#setBox(index, box) });
  #shelf = new Shelf((name) => this.open(name));
  #queue = Promise.resolve();
  #unsaved = 0;
  #version = null; // of the picture that is shown, as the server last had it
  #loaded = null; // the picture before any change here
  #pairRelation = null; // of its two pigs, while a box too many or too few hides that
  #loads = 0;
  #turning = 0;
  #onDone;

  /** `onDone(picture)` hears of each picture that is confirmed or discarded. */
  constructor(onDone) {
    this.#onDone = onDone;
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  /** While the next picture is on its way, keys must not label it unseen. */
  get ready() {
    return this.#turning === 0;
  }

  get pile() {
    return this.#shelf.pile;
  }

  open(name) {
    return this.#turn(async () => {
      try {
        await this.#load(name ?? (await this.#shelf.turnTo(0)));
      } catch (error) {
        await this.#load(await this.#shelf.turnTo(0));
        throw error;
      }
    });
  }

  openPile(pile) {
    this.#shelf.pile = pile;
    return this.open();
  }

  /** More pictures have come in. */
  refresh() {
    if (!this.picture) return this.open();
    return this.#then(async () => {
      await this.#shelf.turnTo(this.#shelf.start);
      this.#shelf.mark(this.picture?.name);
    });
  }

  /** Show the picture anew if the game, or another page, has changed it. */
  follow() {
    if (!this.picture || !this.ready || this.#unsaved) return;
    return this.#then(async () => {
      const { name } = this.picture ?? {};
      const now = name && (await api("GET", picturePath(name)).catch(({ status }) => status === GONE && GONE));
      // A change that was made meanwhile is saved next, and finds the conflict itself.
      if (!now || now.version === this.#version || this.#unsaved || !this.ready) return;
      this.#turn(() => (now === GONE ? this.#leaveWithdrawn() : this.#load(name).then(() => complain(words.changed))));
    });
  }

  /** Take the model's reading in place of an imported label. */
  async reread() {
    let seen;
    await this.#turn(async () => (seen = await api("GET", `${picturePath(this.picture.name)}/seen`)));
    this.#chosen = 0;
    if (seen?.name === this.picture?.name) this.#change({ pigs: seen.pigs, relation: seen.relation });
  }

  toggleDragging() {
    this.#stage.letFingerDrag();
  }

  step(steps) {
    return this.#turn(async () => {
      const place = this.#shelf.placeOf(this.picture?.name);
      await this.#load(await this.#shelf.turnTo(place === null ? this.#shelf.start : Math.max(0, place + steps)));
    });
  }

  page(pages) {
    const { start, size } = this.#shelf;
    return this.#turn(async () => this.#load(await this.#shelf.turnTo(Math.max(0, start + pages * size))));
  }

  undo() {
    return this.#turn(async () => this.#load((await api("POST", "undo", { tab: TAB })).name));
  }

  choose(index = this.#chosen + 1) {
    this.#chosen = index % Math.max(1, this.picture.pigs.length);
    this.#show();
  }

  zoom(steps) {
    this.#stage.zoom(ZOOM_STEP ** steps);
  }

  focus() {
    this.#stage.focus();
  }

  setPose(pose) {
    const { pigs } = this.picture;
    if (!pigs.length) return complain(words.needBox);
    this.#change({ pigs: pigs.with(this.#chosen, { ...pigs[this.#chosen], pose }) });
  }

  setRelation(relation) {
    if (this.picture.pigs.length === 2) this.#change({ relation });
  }

  addBox() {
    this.#stage.letFingerDrag(true);
    const [[x, y], half] = [this.#stage.middle, Math.min(NEW_BOX * this.#stage.grain, this.picture.height / 4) / 2];
    this.#setBox(this.picture.pigs.length, tidied([x - half, y - half, x + half, y + half], this.picture));
  }

  removeBox() {
    const pigs = this.picture.pigs.toSpliced(this.#chosen, 1);
    this.#chosen = 0;
    this.#change({ pigs });
  }

  nudge(across, down, sizing) {
    const box = this.picture.pigs[this.#chosen]?.box;
    if (!box) return;
    const step = Math.max(1, NUDGE * lengthOf(box));
    const [x, y] = [across * step, down * step];
    const sized = [box[0], box[1], Math.max(box[2] + x, box[0] + step), Math.max(box[3] + y, box[1] + step)];
    this.#setBox(this.#chosen, sizing ? tidied(sized, this.picture) : moved(box, x, y, this.picture));
  }

  finish(state, changes = {}) {
    const picture = { ...this.picture, ...changes, state };
    if (state === "labelled" && !isComplete(picture)) {
      this.choose(picture.pigs.findIndex((pig) => !pig.pose));
      return complain(words.needPose);
    }
    const saved = this.#save(picture);
    return this.#turn(async () => {
      if (!(await saved)) return;
      const place = this.#shelf.placeOf(picture.name);
      const next = place === null ? this.#shelf.start : place + (state === this.#shelf.pile ? 1 : 0);
      await this.#load(await this.#shelf.turnTo(next));
      this.#onDone(picture);
    });
  }

  #setBox(index, box) {
    const pigs = [...this.picture.pigs];
    pigs[index] = { pose: null, ...pigs[index], box };
    this.#chosen = index;
    this.#change({ pigs });
  }

  #change(changes) {
    if (!this.ready) return;
    const picture = { ...this.picture, ...changes, by: "person" };
    this.#pairRelation = picture.relation ?? this.#pairRelation;
    picture.relation = picture.pigs.length === 2 ? (this.#pairRelation ?? "apart") : null;
    // A label with a pose missing is no label, and taking away the last box does not yet say "no pigs".
    const isLabel = isComplete(picture) && (picture.pigs.length || !this.#loaded.pigs.length);
    if (this.#loaded.state === "labelled") picture.state = isLabel ? "labelled" : "waiting";
    this.picture = picture;
    this.#show();
    this.#save(picture);
  }

  #save({ name, state, pigs, relation }) {
    const loads = this.#loads;
    this.#unsaved += 1;
    $("#saving").textContent = words.saving;
    // If the picture has been loaded again meanwhile, this change was made to an outdated label.
    const put = () => loads === this.#loads && this.#put(name, { state, pigs, relation });
    return this.#then(put).then((saved) => {
      this.#unsaved -= 1;
      const done = state === "waiting" && this.#loaded?.state === "labelled" ? words.unlabelled : words.saved;
      if (!this.#unsaved) $("#saving").textContent = saved && loads === this.#loads ? done : words.notSaved;
      return saved && loads === this.#loads;
    });
  }

  /** Tries until the server has taken the label, or refused it for good. */
  async #put(name, label) {
    for (;;) {
      try {
        this.#version = (await api("PUT", picturePath(name), { ...label, version: this.#version, tab: TAB })).version;
        return;
      } catch (error) {
        if (error.status === GONE) return this.#leaveWithdrawn();
        if (error.status === CONFLICT) await this.#load(name);
        if (error.status && error.status < 500) throw error;
        $("#saving").textContent = `${error.message} ${words.retrying}`;
        await pause(RETRY_MILLISECONDS);
      }
    }
  }

  async #leaveWithdrawn() {
    await this.#load(await this.#shelf.turnTo(this.#shelf.start));
    complain(words.withdrawn);
  }

  /** Resolves to whether the task succeeded. */
  #then(task) {
    this.#queue = this.#queue.then(task).then(
      () => true,
      (error) => Boolean(complain(error.message)),
    );
    return this.#queue;
  }

  async #turn(task) {
    this.#turning += 1;
    $("#label").setAttribute("aria-busy", true);
    await this.#then(task);
    this.#turning -= 1;
    $("#label").setAttribute("aria-busy", !this.ready);
  }

  async #load(name) {
    const picture = name ? await api("GET", picturePath(name)) : null;
    if (picture) {
      const image = Object.assign(new Image(), { src: pictureUrl(name, "image") });
      await image.decode().catch(() => complain(words.cannotShow(name)));
      if (picture.pigs.length === 2) picture.relation ??= "apart";
      if (picture.state !== this.#shelf.pile || this.#shelf.placeOf(name) === null) {
        this.#shelf.pile = picture.state;
        await this.#shelf.turnTo(0);
      }
    }
    const isOther = name !== this.picture?.name;
    if (isOther || this.#chosen >= picture?.pigs.length) this.#chosen = 0;
    [this.picture, this.#version] = [picture, picture?.version];
    [this.#loaded, this.#pairRelation] = [picture, picture?.relation];
    this.#loads += 1;
    history.replaceState(null, "", name ? `?${new URLSearchParams({ picture: name })}` : location.pathname);
    this.#show();
    // On a phone Confirm is always in view, so the picture that it confirms must be too.
    if (isOther) $("#easel").scrollIntoView({ block: "nearest" });
  }

  #show() {
    $("#easel").hidden = $("#panel").hidden = !this.picture;
    $("#nothing").hidden = Boolean(this.picture);
    $("#nothing h2").textContent = words.empty[this.#shelf.pile];
    $("#label").dataset.picture = this.picture?.name ?? "";
    if (!this.picture) return;
    this.#stage.show(this.picture, this.#chosen);
    showPanel(this.picture, this.#chosen, (index) => this.choose(index));
    this.#shelf.mark(this.picture.name);
  }
}
