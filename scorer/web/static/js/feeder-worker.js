// Encodes and posts the camera's frames. On the page's own thread, encoding waits until that is idle.
// The worker also sets the pace, as a hidden page's timers are slowed to one a second.

const FRAME_MS = 66;

let context;
let posted = Promise.resolve();

function encode(frame, quality) {
  // Drawing in software spares a copy back from the graphics card.
  context ??= new OffscreenCanvas(1, 1).getContext("2d", { alpha: false, willReadFrequently: true });
  const { canvas } = context;
  if (canvas.width !== frame.width || canvas.height !== frame.height)
    Object.assign(canvas, { width: frame.width, height: frame.height });
  context.drawImage(frame, 0, 0);
  frame.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality });
}

async function post(frame, url, quality) {
  const body = frame instanceof Blob ? frame : await encode(frame, quality);
  await posted; // one frame travels while the next is encoded, and they arrive in order
  posted = fetch(url, { method: "POST", body }).catch(() => null);
}

onmessage = async ({ data: { frame, url, quality } }) => {
  const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  await Promise.allSettled([due, frame && post(frame, url, quality)]);
  postMessage("next");
};
