// Sounds, made on the spot. A note is [start, length, from Hz, to Hz], with times in seconds.

const TUNES = {
  pig_out: {
    wave: "sawtooth",
    notes: [
      [0, 0.22, 233, 220],
      [0.25, 0.22, 208, 196],
      [0.5, 0.5, 185, 140],
    ],
  },
  oinker: {
    wave: "sawtooth",
    notes: [
      [0, 0.16, 90, 190],
      [0.22, 0.16, 90, 170],
      [0.46, 0.4, 900, 1500],
    ],
  },
  win: {
    wave: "triangle",
    notes: [
      [0, 0.14, 523],
      [0.15, 0.14, 659],
      [0.3, 0.14, 784],
      [0.45, 0.7, 1047],
    ],
  },
  double: {
    wave: "triangle",
    notes: [
      [0, 0.09, 784],
      [0.1, 0.09, 1047],
      [0.24, 0.09, 784],
      [0.34, 0.3, 1319],
    ],
  },
  lead: {
    wave: "triangle",
    notes: [
      [0, 0.1, 659],
      [0.11, 0.1, 784],
      [0.22, 0.35, 880, 1175],
    ],
  },
  last_round: {
    wave: "sine",
    notes: [
      [0, 0.25, 1175],
      [0.28, 0.25, 1175],
      [0.56, 0.5, 1175],
    ],
  },
  bank: {
    wave: "triangle",
    notes: [
      [0, 0.08, 988],
      [0.08, 0.25, 1319],
    ],
  },
  question: {
    wave: "sine",
    notes: [
      [0, 0.12, 587],
      [0.14, 0.2, 660, 880],
    ],
  },
};
Object.assign(TUNES, {
  piggyback: TUNES.oinker,
  tie_break: TUNES.last_round,
  call_right: TUNES.double,
  call_wrong: TUNES.pig_out,
});
const VOLUME = 0.22;
const SILENT = 0.001;
let audio;

// Browsers let a page make its first sound only in answer to a tap. iOS interrupts the sound when the phone is
// locked, and resuming may then fail, so a tap replaces a context that is not running.
export function wakeAudio(onInterrupted) {
  if (audio?.state === "running") return;
  const old = audio;
  const fresh = (audio = new AudioContext());
  old?.close().catch(() => null);
  fresh.onstatechange = () => fresh === audio && fresh.state !== "running" && onInterrupted();
  fresh.resume();
}

// Returns how many seconds it lasts.
export function playSound(name) {
  if (audio?.state !== "running" || !TUNES[name]) return 0;
  const { wave, notes } = TUNES[name];
  for (const [offset, length, from, to = from] of notes) {
    const start = audio.currentTime + offset;
    const tone = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    level.gain
      .setValueAtTime(VOLUME, start + length / 2)
      .exponentialRampToValueAtTime(SILENT, start + length);
    level.gain.setValueAtTime(VOLUME, start);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
  const [offset, length] = notes.at(-1);
  return offset + length;
}
