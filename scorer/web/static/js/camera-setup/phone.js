// A phone that has scanned the camera's QR code: it starts to film at once, and shows what it sees.

import { cameraStatus } from "../camera-status.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { DEVICE, feed } from "../feeder.js";
import { link } from "../link.js";
import { liveView } from "../live.js";
import texts from "../words/camera-setup.js";
import { words as gameWords, translated } from "../words.js";

const words = translated(texts);

export function filmIfInvited() {
  if (!new URLSearchParams(location.search).has("camera")) return;
  history.replaceState(null, "", location.pathname); // or a reload would take the camera back
  feed();
  const view = liveView();
  const isCamera = () => link.state.camera.feeder === DEVICE;
  const status = h("div", { class: "stack" });
  openDialog(
    "viewfinder",
    () => (isCamera() ? words.isCamera : gameWords.camera),
    (/** @type {HTMLElement} */ body) => {
      redraw(body, null, () => [view, status, button("show-game", closeDialog, {}, words.showGame)]);
      const now = isCamera() && cameraStatus(link.state.camera, link.state.activity);
      redraw(status, now, () =>
        now
          ? [h("h3", { role: "status" }, now), h("p", {}, words.isCameraHelp)]
          : button("feed", feed, { class: "primary" }, gameWords.useThisDevice),
      );
    },
  );
}
