// This device as the camera: it posts frames for as long as the server names it the feeder.

import { link, request } from "./link.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

const JPEG_QUALITY = 0.85;
const WANTED = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };

// The tab keeps its name over a reload, and so goes on feeding.
export const DEVICE = (sessionStorage.device ??= crypto.randomUUID());
// The browser keeps this one for good, and the server keeps the zone and the mirror setting under it.
const CAMERA = (localStorage.camera ??= crypto.randomUUID());

let feeding = false;
let refused = false;
let opened; // the camera that was filming. If it is unplugged, the browser would take any other.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function openCamera() {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const wanted = opened ? { ...WANTED, deviceId: { exact: opened } } : WANTED;
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  opened = video.srcObject.getVideoTracks()[0].getSettings().deviceId;
  await video.play();
  return video;
}

// Safari before 16.4 has no OffscreenCanvas for the worker, so there the page encodes.
let canvas;
function encodeHere(video) {
  canvas ??= document.createElement("canvas");
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
}

const grab = async (video) => (window.OffscreenCanvas ? createImageBitmap(video) : encodeHere(video));

async function postFrame(video, worker) {
  if (video.paused && !document.hidden) video.play().catch(() => null); // a locked phone has paused it
  const live = !video.paused && !video.srcObject.getVideoTracks()[0].muted;
  const frame = live ? await grab(video).catch(() => null) : null;
  const message = { frame, url: `/api/camera/frames?device=${DEVICE}`, quality: JPEG_QUALITY };
  worker.postMessage(message, frame instanceof ImageBitmap ? [frame] : []);
  await new Promise((resolve) => (worker.onmessage = resolve));
}

function tellIfHidden() {
  const body = JSON.stringify({ device: DEVICE, hidden: document.hidden });
  const headers = { "Content-Type": "application/json" };
  return fetch("/api/camera/hidden", { method: "PUT", headers, body, keepalive: true }).catch(() => null);
}

const claim = () => request("PUT", "/api/camera", { source: "browser", device: DEVICE, camera: CAMERA });

export function feed() {
  if (!feeding) opened = undefined;
  return feedAgain();
}

async function feedAgain() {
  if (feeding) return;
  feeding = true;
  const video = await openCamera().catch(() => null);
  refused = !video;
  if (refused) toast(words.cameraRefused);
  else await feedFrom(video);
  feeding = false;
  feedIfWanted(link.state); // a phone's camera ends when it is locked
}

async function feedFrom(video) {
  const worker = new Worker(new URL("feeder-worker.js", import.meta.url));
  const before = link.state.camera;
  const stillOurs = ({ source, feeder }) => source === "browser" && (feeder ?? DEVICE) === DEVICE;
  const claimed = before.feeder === DEVICE || (await claim());
  refused = !claimed;
  const unanswered = ({ source, feeder }) => source === before.source && feeder === before.feeder;
  let confirmed = false;
  while (claimed && video.srcObject.active) {
    const { camera } = link.state;
    confirmed ||= camera.feeder === DEVICE;
    if (!stillOurs(camera) && (confirmed || !unanswered(camera))) break;
    if (confirmed && !camera.feeder && !link.trouble) await claim(); // the server has restarted
    if (confirmed && camera.hidden !== document.hidden && !link.trouble) await tellIfHidden();
    await postFrame(video, worker);
  }
  worker.terminate();
  video.srcObject.getTracks().forEach((track) => track.stop());
}

// Without phones there is no other device that `--source browser` could mean.
export function feedIfWanted({ camera, lan }) {
  const wanted = camera.source === "browser" && (camera.feeder === DEVICE || (!camera.feeder && !lan));
  if (wanted && !refused && !document.hidden) feedAgain();
}

function tryAgain() {
  if (link.state?.camera.feeder !== DEVICE) return;
  refused = false;
  tellIfHidden();
  feedIfWanted(link.state);
}

document.addEventListener("visibilitychange", tryAgain);
navigator.mediaDevices?.addEventListener("devicechange", tryAgain);
