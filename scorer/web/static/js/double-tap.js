// Drops the second half of a double click or double tap when the first half has changed what lies there.
// It would otherwise press whatever a closing dialog has uncovered, or an opening one has brought.
// A control marked `data-once` never takes a second half.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;
let first = null;
let touching = false;

function controlAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  return [element?.closest("dialog")?.dataset.kind, element?.closest("[data-key]")?.dataset.key].join();
}

// Safari does not count taps in `detail`.
function isSecondHalf({ detail, timeStamp, clientX, clientY }) {
  if (!touching) return detail > 1;
  const distance = Math.hypot(clientX - first.clientX, clientY - first.clientY);
  return timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

const mustDrop = (event) => controlAt(first) !== first.control || event.target.closest("[data-once]");

function guard(event) {
  if (!event.detail) return; // a key press
  if (first && isSecondHalf(event) && mustDrop(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    const { timeStamp, clientX, clientY } = event;
    first = { timeStamp, clientX, clientY, control: controlAt(event) };
  }
}

addEventListener("pointerdown", ({ pointerType }) => (touching = pointerType === "touch"), true);
addEventListener("mousedown", guard, true);
addEventListener("click", guard, true);
