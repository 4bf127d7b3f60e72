// The camera's picture, with the pigs named and the throwing zone marked.

import { byId, fill, h } from "./dom.js";
import { pause } from "./feeder.js";
import { link } from "./link.js";
import { words } from "./words.js";

const FRAME_MS = 120;
const IDLE_MS = 500;
const views = new Set();

export const placed = ([x1, y1, x2, y2]) =>
  `left: ${100 * x1}%; top: ${100 * y1}%; width: ${100 * (x2 - x1)}%; height: ${100 * (y2 - y1)}%`;

// A frame that is filled for as long as it is on the page.
export function liveView() {
  const view = h(
    "div",
    { class: "live", hidden: true },
    h("img", { draggable: "false" }),
    h("div", { class: "marks" }),
  );
  views.add(view);
  return view;
}

function show(view, url, pigs) {
  const [picture, marks] = view.children;
  const { zone } = link.state.camera;
  const mark = ({ box, pose }) =>
    h("span", { class: "pig", style: placed(box) }, pose && h("b", {}, words.poses[pose]));
  Object.assign(picture, { src: url, alt: words.livePicture });
  picture.onload = () => view.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight);
  fill(
    marks,
    zone && h("span", { class: "zone", style: placed(zone) }),
    pigs.sort((one, other) => one.box[1] - other.box[1]).map(mark),
  );
}

async function refresh(previousUrl) {
  const answer = await fetch("/api/camera/view");
  const url = answer.status === 200 ? URL.createObjectURL(await answer.blob()) : null;
  for (const view of views) {
    view.hidden = !url;
    if (url && view.isConnected) show(view, url, JSON.parse(answer.headers.get("X-Pigs")));
  }
  URL.revokeObjectURL(previousUrl);
  return url;
}

export async function watchCamera() {
  let url = null;
  let source = null;
  for (;;) {
    const camera = link.state?.camera;
    const moving = camera && !["no_camera", "video_ended"].includes(camera.status);
    const now = JSON.stringify([camera, byId("dialog").open]);
    const wanted =
      !document.hidden && !link.trouble && !byId("table").hidden && camera && (moving || now !== source);
    if (wanted) {
      source = now;
      [url] = await Promise.all([refresh(url).catch(() => url), pause(FRAME_MS)]);
    } else await pause(IDLE_MS);
  }
}
