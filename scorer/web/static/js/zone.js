// Marking the throwing zone: by dragging across the picture, or with four sliders.

import { button, h } from "./dom.js";
import { request } from "./link.js";
import { placed } from "./live.js";
import { words } from "./words.js";

const WHOLE = [0, 0, 1, 1];
const SMALLEST = 0.1; // the server's limit; a shorter drag was a slip

const setZone = (zone) => request("PATCH", "/api/camera", { zone });

export function allowDragging(view) {
  const outline = h("span", { class: "zone", hidden: true });
  let anchor = null;
  const point = ({ clientX, clientY }) => {
    const { left, top, width, height } = view.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) =>
      Math.min(Math.max(share, 0), 1),
    );
  };
  const spanned = ([x, y]) =>
    [Math.min, Math.max].flatMap((edge) => [edge(x, anchor[0]), edge(y, anchor[1])]);
  view.append(outline);
  view.addEventListener("pointerdown", (event) => {
    view.setPointerCapture(event.pointerId);
    anchor = point(event);
  });
  view.addEventListener("pointermove", (event) => {
    if (anchor) Object.assign(outline, { hidden: false, style: placed(spanned(point(event))) });
  });
  view.addEventListener("pointerup", (event) => {
    const zone = anchor && spanned(point(event));
    if (zone && Math.min(zone[2] - zone[0], zone[3] - zone[1]) >= SMALLEST) setZone(zone);
  });
  view.addEventListener("lostpointercapture", () => {
    anchor = null;
    outline.hidden = true;
  });
}

export function zoneControls(zone) {
  const edges = zone ?? WHOLE;
  const slider = (name, at) => {
    const onchange = async ({ target }) => {
      const taken = await setZone(edges.map((edge, other) => (other === at ? target.valueAsNumber : edge)));
      if (!taken) target.value = edges[at];
    };
    const range = {
      type: "range",
      min: 0,
      max: 1,
      step: 0.02,
      value: edges[at],
      "data-key": `edge-${at}`,
      onchange,
    };
    return h("label", {}, name, h("input", range));
  };
  return [
    h("h3", {}, words.zone),
    h("p", { class: "soft" }, words.zoneHelp),
    h("div", { class: "edges" }, words.edges.map(slider)),
    zone && button("whole", () => setZone(null), {}, words.wholePicture),
  ];
}
