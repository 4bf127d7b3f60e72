// What the referee is waiting for, in words.

import { words } from "./words.js";

export function cameraStatus({ paused, status, feeder }) {
  if (paused) return words.statuses.paused;
  // A phone that is locked may have had no time to say so.
  return status === "camera_lost" && feeder ? words.feederAsleep : words.statuses[status];
}
