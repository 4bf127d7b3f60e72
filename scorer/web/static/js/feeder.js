// This device as the camera: it posts frames for as long as the server names it the feeder.

import { link, request } from "./link.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

const FRAME_MS = 66;
const JPEG_QUALITY = 0.85;
const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };

// The tab keeps its name over a reload, and so goes on feeding.
export const DEVICE = (sessionStorage.device ??= crypto.randomUUID());

let feeding = false;
let refused = false;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function openCamera() {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
  await video.play();
  return video;
}

async function postFrame(video, canvas) {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
  if (body) await fetch(`/api/camera/frames?device=${DEVICE}`, { method: "POST", body }).catch(() => null);
}

const claim = () => request("PUT", "/api/camera", { source: "browser", device: DEVICE });

export async function feed() {
  if (feeding) return;
  feeding = true;
  const video = await openCamera().catch(() => null);
  refused = !video;
  if (refused) toast(words.cameraRefused);
  else await feedFrom(video);
  feeding = false;
}

async function feedFrom(video) {
  const canvas = document.createElement("canvas");
  const before = link.state.camera;
  const stillOurs = ({ source, feeder }) => source === "browser" && (feeder ?? DEVICE) === DEVICE;
  const claimed = before.feeder === DEVICE || (await claim());
  const unanswered = ({ source, feeder }) => source === before.source && feeder === before.feeder;
  let confirmed = false;
  while (claimed && video.srcObject.active) {
    const { camera } = link.state;
    confirmed ||= camera.feeder === DEVICE;
    if (!stillOurs(camera) && (confirmed || !unanswered(camera))) break;
    if (confirmed && !camera.feeder && !link.trouble) await claim(); // the server has restarted
    await Promise.all([postFrame(video, canvas), pause(FRAME_MS)]);
  }
  video.srcObject.getTracks().forEach((track) => track.stop());
}

// Without phones there is no other device that `--source browser` could mean.
export function feedIfWanted({ camera, lan }) {
  const wanted = camera.source === "browser" && (camera.feeder === DEVICE || (!camera.feeder && !lan));
  if (wanted && !refused) feed();
}
