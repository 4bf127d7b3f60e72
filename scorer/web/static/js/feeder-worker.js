// Encodes and posts the camera's frames. On the page's own thread, encoding waits until that is idle.
// The worker also sets the pace, as a hidden page's timers are slowed to one a second.

const FRAME_MS = 66;
const JPEG_QUALITY = 0.85;

const canvas = new OffscreenCanvas(1, 1);
// Drawing in software spares a copy back from the graphics card.
const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
let posted = Promise.resolve();

async function post(frame, url) {
  if (canvas.width !== frame.width || canvas.height !== frame.height)
    Object.assign(canvas, { width: frame.width, height: frame.height });
  context.drawImage(frame, 0, 0);
  frame.close();
  const body = await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  await posted; // one frame travels while the next is encoded, and they arrive in order
  posted = fetch(url, { method: "POST", body }).catch(() => null);
}

onmessage = async ({ data: { frame, url } }) => {
  const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  await Promise.allSettled([due, frame && post(frame, url)]);
  postMessage("next");
};
