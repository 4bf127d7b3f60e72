// The strip of thumbnails: one page of one pile.

import { $, $$, api, element, pictureUrl } from "./common.js";

export class Shelf {
  pile = "waiting";
  start = 0;
  size = 1;
  total = 0;
  #pictures = [];
  #onOpen;

  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /** The place of a picture in the pile, or null if it is not on this page. */
  placeOf(name) {
    const index = this.#pictures.findIndex((picture) => picture.name === name);
    return index < 0 ? null : this.start + index;
  }

  /** Turn to the page that holds this place, and return the name of the picture there. Past the end is the start. */
  async turnTo(place) {
    const start = place - (place % this.size);
    const page = await api("GET", `pictures?state=${this.pile}&start=${start}`);
    if (place >= page.total && place > 0) return this.turnTo(0);
    [this.start, this.size, this.total, this.#pictures] = [start, page.size, page.total, page.pictures];
    const old = new Map($$("#thumbnails button").map((button) => [button.title, button]));
    $("#thumbnails").replaceChildren(...page.pictures.map(({ name }) => old.get(name) ?? this.#thumbnail(name)));
    for (const button of $$("[data-pile]")) button.setAttribute("aria-pressed", button.dataset.pile === this.pile);
    $("[data-do=page-back]").disabled = start === 0;
    $("[data-do=page-on]").disabled = start + page.size >= page.total;
    $("#strip").hidden = !page.total;
    return page.pictures[place - start]?.name;
  }

  mark(name) {
    for (const button of $$("#thumbnails button")) {
      button.setAttribute("aria-current", button.title === name);
      if (button.title === name) $("#thumbnails").scrollTo({ left: button.offsetLeft - $("#thumbnails").clientWidth / 2 });
    }
  }

  #thumbnail(name) {
    const image = element("img", { src: pictureUrl(name, "thumbnail"), alt: name });
    return element("button", { title: name, onclick: () => this.#onOpen(name) }, image);
  }
}
