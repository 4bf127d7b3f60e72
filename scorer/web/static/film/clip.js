// A few seconds of the film.

import { button, h } from "../js/dom.js";
import { icon } from "../js/icons.js";
import { toast } from "../js/toast.js";
import { shown } from "./state.js";
import { clock, texts } from "./words.js";

/** @type {(time: number) => HTMLVideoElement} */
export function playingClip(time) {
  const src = `/api/film/clip.mp4?at=${time.toFixed(1)}&film=${shown.page?.film?.id}`;
  const label = texts.play(clock(time));
  const video = h("video", { src, controls: true, playsinline: true, "aria-label": label });
  // Phones start only a silent video by themselves.
  Object.assign(video, { muted: true, autoplay: true, onerror: () => toast(texts.cannotPlay) });
  return video;
}

// The picture stays beside the clip, as it shows the pigs larger.
/** @type {(time: number, picture: string | null, alt: string) => HTMLElement} */
export function pictureWithClip(time, picture, alt) {
  const play = () => starter.replaceWith(playingClip(time));
  const starter = button("play", play, { class: "play" }, icon("play"), texts.play(clock(time)));
  return h("div", { class: "evidence" }, picture && h("img", { class: "photo", src: picture, alt }), starter);
}
