// The picture with its boxes: zooming, and drawing, moving and sizing them with a pointer.

import { $, pictureUrl, POSES, shape } from "./common.js";

const HANDLE = 7; // these two are in pixels of the screen
const LEAST_DRAG = 6;
const NARROWEST_VIEW = 48; // pixels of the picture
const WHEEL_ZOOM = 0.002;
const CORNERS = [[0, 1], [2, 1], [2, 3], [0, 3]]; // indices into a box

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const middleOf = ([x1, y1, x2, y2]) => [(x1 + x2) / 2, (y1 + y2) / 2];
export const lengthOf = ([x1, y1, x2, y2]) => Math.max(x2 - x1, y2 - y1);

export function moved([x1, y1, x2, y2], across, down, { width, height }) {
  const [x, y] = [clamp(across, -x1, width - x2), clamp(down, -y1, height - y2)];
  return [x1 + x, y1 + y, x2 + x, y2 + y];
}

export function tidied([x1, y1, x2, y2], { width, height }) {
  const [xs, ys] = [[x1, x2].map((x) => clamp(x, 0, width)), [y1, y2].map((y) => clamp(y, 0, height))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export class Stage {
  #svg = $("#stage");
  #picture = null;
  #chosen = 0;
  #view = { x: 0, y: 0, zoom: 1 }; // the middle of what is shown
  #drag = null;
  #fingerDrags = false; // otherwise a finger scrolls the page, or pans a zoomed picture

  /** `onBox(index, box)` reports a finished drag; a new box has the index after the last. */
  constructor({ onChoose, onBox }) {
    this.#svg.onpointerdown = (event) => this.#grab(event, onChoose);
    this.#svg.onpointermove = (event) => this.#pull(event);
    this.#svg.onpointerup = () => this.#release(onBox);
    this.#svg.onpointercancel = () => this.#release(() => {});
    this.#svg.oncontextmenu = (event) => event.preventDefault();
    this.#svg.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * WHEEL_ZOOM), this.#pointAt(event));
    };
    new ResizeObserver(() => this.#draw()).observe(this.#svg.parentElement);
  }

  get middle() {
    return [this.#view.x, this.#view.y];
  }

  /** Pixels of the picture to one of the screen. */
  get grain() {
    return 1 / (this.#svg.getScreenCTM()?.a || 1);
  }

  /** With no value, switch over. */
  letFingerDrag(allowed = !this.#fingerDrags) {
    this.#fingerDrags = allowed;
    $("[data-do=drag]").setAttribute("aria-pressed", allowed);
    this.#draw();
  }

  show(picture, chosen) {
    if (picture.name !== this.#picture?.name) {
      const { name, width, height } = picture;
      this.#svg.firstChild.replaceWith(shape("image", { href: pictureUrl(name, "image"), width, height }));
      this.#view = { x: width / 2, y: height / 2, zoom: 1 };
      this.#drag = null;
      this.#picture = picture;
      this.letFingerDrag(false);
    }
    [this.#picture, this.#chosen] = [picture, chosen];
    this.#draw();
  }

  /** About a point that stays where it is, or else towards the chosen pig. */
  zoom(factor, point) {
    const view = this.#view;
    const zoom = clamp(view.zoom * factor, 1, Math.max(1, this.#picture.width / NARROWEST_VIEW));
    const pig = this.#picture.pigs[this.#chosen];
    const [x, y] = point ?? (pig ? middleOf(pig.box) : this.middle);
    const kept = point ? view.zoom / zoom : 0;
    this.#view = { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, zoom };
    this.#draw();
  }

  /** From the whole picture to the pigs, and back. */
  focus() {
    const { pigs, width, height } = this.#picture;
    if (this.#view.zoom > 1 || !pigs.length) return this.zoom(0);
    const round = [0, 1, 2, 3].map((edge) => (edge < 2 ? Math.min : Math.max)(...pigs.map(({ box }) => box[edge])));
    const [x, y] = middleOf(round);
    const margin = lengthOf(pigs[0].box);
    const zoom = Math.min(width / (round[2] - round[0] + margin), height / (round[3] - round[1] + margin));
    this.#view = { x, y, zoom: Math.max(1, zoom) };
    this.#draw();
  }

  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
    return [x, y];
  }

  #grab(event, onChoose) {
    const { pig, corner } = event.target.dataset;
    const index = pig === undefined ? this.#picture.pigs.length : Number(pig);
    const scrolls = event.pointerType !== "mouse" && !this.#fingerDrags;
    const pans = event.button !== 0 || event.shiftKey || scrolls;
    this.#drag = { index, corner: CORNERS[corner], pans, from: this.#pointAt(event), box: null };
    this.#svg.setPointerCapture(event.pointerId);
    if (pig !== undefined && (scrolls || !pans)) onChoose(index);
  }

  #pull(event) {
    const drag = this.#drag;
    if (!drag) return;
    const [x, y] = this.#pointAt(event);
    const [across, down] = [x - drag.from[0], y - drag.from[1]];
    const old = this.#picture.pigs[drag.index]?.box;
    if (drag.pans) {
      this.#view.x -= across;
      this.#view.y -= down;
    } else if (!drag.box && Math.hypot(across, down) < LEAST_DRAG * this.grain) {
      return;
    } else if (drag.corner) {
      drag.box = tidied(old.with(drag.corner[0], x).with(drag.corner[1], y), this.#picture);
    } else {
      drag.box = old ? moved(old, across, down, this.#picture) : tidied([...drag.from, x, y], this.#picture);
    }
    this.#draw();
  }

  #release(onBox) {
    const { index, box } = this.#drag ?? {};
    this.#drag = null;
    if (box && Math.min(box[2] - box[0], box[3] - box[1]) >= LEAST_DRAG * this.grain) onBox(index, box);
    this.#draw();
  }

  #draw() {
    if (!this.#picture) return;
    const view = this.#view;
    const [width, height] = [this.#picture.width / view.zoom, this.#picture.height / view.zoom];
    view.x = clamp(view.x, width / 2, this.#picture.width - width / 2);
    view.y = clamp(view.y, height / 2, this.#picture.height - height / 2);
    this.#svg.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
    this.#svg.classList.toggle("takes-touch", this.#fingerDrags || view.zoom > 1);
    const pigs = [...this.#picture.pigs];
    if (this.#drag?.box) pigs[this.#drag.index] = { ...pigs[this.#drag.index], box: this.#drag.box };
    const groups = pigs.map((pig, index) => this.#boxOf(pig, index));
    // The chosen box lies on top, so that it can be grabbed where two overlap.
    this.#svg.lastChild.replaceChildren(...groups, ...groups.splice(this.#chosen, 1));
  }

  #boxOf({ box, pose }, index) {
    const [x, y, right, bottom] = box;
    const [chosen, grain] = [index === this.#chosen, this.grain];
    const outline = { x, y, width: right - x, height: bottom - y, rx: 4 * grain };
    const handles = CORNERS.map(([cx, cy], corner) =>
      shape("circle", { cx: box[cx], cy: box[cy], r: HANDLE * grain, "data-pig": index, "data-corner": corner }));
    const at = `translate(${(x + right) / 2} ${y}) scale(${grain})`;
    return shape(
      "g",
      { class: chosen ? "chosen" : "" },
      shape("rect", { ...outline, class: "halo" }),
      shape("rect", { ...outline, "data-pig": index }),
      shape("text", { transform: at, y: y < 4 * HANDLE * grain ? 4 * HANDLE : -2 * HANDLE }, POSES[pose] ?? "?"),
      ...(chosen ? handles : []),
    );
  }
}
