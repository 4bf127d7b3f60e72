// Keeps the screen on. Nobody touches it during a game, and a sleeping phone stops its camera.

let wakeLock = null;

async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

addEventListener("click", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
