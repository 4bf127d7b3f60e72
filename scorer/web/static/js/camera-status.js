// What the referee is waiting for, in words.

import { words } from "./words.js";

export function cameraStatus({ paused, status, feeder }, activity) {
  if (paused) return words.statuses.paused;
  if (activity in words.activities && ["throw", "rolling", "pick_up"].includes(status))
    return words.activities[activity].status;
  // A phone that is locked may have had no time to say so.
  return status === "camera_lost" && feeder ? words.feederAsleep : words.statuses[status];
}

export const pictureFault = ({ picture_fault: fault }) => (fault ? words.pictureFaults[fault] : null);

// A camera that is remembered to mirror is no news.
export const foundMirror = (camera, before) =>
  camera?.mirror_found &&
  before?.mirror_found === false &&
  camera.source === before.source &&
  camera.feeder === before.feeder;
