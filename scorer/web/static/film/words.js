import { translated } from "../js/words.js";

/** @type {(number: number, one: string, many: string) => string} */
const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;

/** @typedef {(name: string) => string} OfName */
/** @typedef {(number: number) => string} OfNumber */
/** @typedef {(name: string, points: number) => string} OfPoints */

const en = {
  title: "Score a video",
  intro: "Filmed a game? I find every throw in it, and you check the result.",
  choose: "Choose a video",
  orDrop: "or drop it here",
  /** @type {(hours: number, gigabytes: number) => string} */
  limits: (hours, gigabytes) =>
    `Up to ${hours} hours, ${gigabytes} GB and 8K. It goes only to the computer that runs Pig Scorer.`,
  oneAtATime: "Finish with this video first.",
  copying: "Copying the video…",
  scanning: "Looking for throws…",
  /** @type {OfNumber} */
  found: (throws) => `${count(throws, "throw", "throws")} found`,
  /** @type {OfNumber} */
  minutesLeft: (minutes) => `about ${minutes} min left`,
  whoPlayed: "Who played?",
  order: "In order of play, beginning with the first throw of the video.",
  confirm: "These are the players",
  changePlayers: "Change players or rules",
  offline: "Pig Scorer does not answer. Is it still running?",
  movedOn: "Another screen has changed the review, so nothing was done.",

  noThrows: "I saw no throw in this video. Both pigs must be in the picture, and lie still for a moment.",
  mirrored: "The video is mirrored. I have read it the right way round.",
  /** @type {(times: string) => string} */
  damaged: (times) => `The video is damaged at ${times}. Check that no throw is missing there.`,
  /** @type {(time: string) => string} */
  stopped: (time) => `The throws up to ${time} are scored.`,
  faults: {
    flicker: "The light flickers in this video, so check the throws with care.",
    noise: "The video is dark and grainy, so check the throws with care.",
    blur: "The video is blurred, so check the throws with care.",
    shake: "The video shakes, so check the throws with care.",
  },

  /** @type {OfNumber} */
  questionsLeft: (questions) => `${count(questions, "question", "questions")} to go`,
  /** @type {(to: string) => string} */
  throwsNext: (to) => `${to} seems to throw next.`,
  /** @type {OfPoints} */
  didBank: (name, points) => `Did ${name} bank ${points}?`,
  videoEnds: "That was the last throw.",
  /** @type {OfNumber} */
  afterEnd: (throws) => `${count(throws, "throw comes", "throws come")} after the end of the match.`,
  anotherMatch: "Did another match begin?",
  scoreRest: "Score them as another match",
  yes: "Yes",
  /** @type {(time: string) => string} */
  play: (time) => `Play ${time}`,
  cannotPlay: "This part of the video cannot be played.",
  tapOne: "Tap one to watch or correct it",
  /** @type {OfNumber} */
  match: (number) => `Match ${number}`,
  insertAfter: "Insert a throw after this",

  inHistory: "The result is in History.",
  untilAnswered: "The result goes into History when the questions are answered.",
  notInHistory: "The result is not in History.",
  saveVideo: "Save the video with scores",
  making: "Making the video…",
  download: "Download the video with scores",
  saveLog: "Save the log",
  logHelp: "Beside the video, the log makes it a test for the referee.",
  finish: "Finish",
  finishHelp: "The result stays in History, and my copy of the video is deleted. Your own file stays.",
  guessesStand: "My guesses stand for the open questions.",
  discard: "Discard the result",
  board: { banks: "{name} banks {points}", wins: "{name} wins!" },
};

/** @type {typeof en} */
const de = {
  title: "Video auswerten",
  intro: "Ein Spiel gefilmt? Ich finde jeden Wurf darin, und du prüfst das Ergebnis.",
  choose: "Video auswählen",
  orDrop: "oder hierher ziehen",
  limits: (hours, gigabytes) =>
    `Bis ${hours} Stunden, ${gigabytes} GB und 8K. Es geht nur an den Computer, auf dem Pig Scorer läuft.`,
  oneAtATime: "Schließe erst dieses Video ab.",
  copying: "Das Video wird kopiert …",
  scanning: "Ich suche die Würfe …",
  found: (throws) => `${count(throws, "Wurf", "Würfe")} gefunden`,
  minutesLeft: (minutes) => `noch etwa ${minutes} Min.`,
  whoPlayed: "Wer hat gespielt?",
  order: "In Spielreihenfolge, beginnend mit dem ersten Wurf des Videos.",
  confirm: "Das sind alle",
  changePlayers: "Namen oder Regeln ändern",
  offline: "Pig Scorer antwortet nicht. Läuft es noch?",
  movedOn: "Ein anderes Gerät hat die Auswertung geändert. Es ist nichts passiert.",

  noThrows: "Ich habe keinen Wurf gesehen. Beide Schweine müssen im Bild sein und kurz still liegen.",
  mirrored: "Das Video ist gespiegelt. Ich habe es richtig herum gelesen.",
  damaged: (times) => `Das Video ist bei ${times} beschädigt. Prüfe, ob dort ein Wurf fehlt.`,
  stopped: (time) => `Die Würfe bis ${time} sind gezählt.`,
  faults: {
    flicker: "Das Licht im Video flackert. Prüfe die Würfe genau.",
    noise: "Das Video ist dunkel und körnig. Prüfe die Würfe genau.",
    blur: "Das Video ist unscharf. Prüfe die Würfe genau.",
    shake: "Das Video wackelt. Prüfe die Würfe genau.",
  },

  questionsLeft: (questions) => `Noch ${count(questions, "Frage", "Fragen")}`,
  throwsNext: (to) => `Als Nächstes wirft wohl ${to}.`,
  didBank: (name, points) => `Hat ${name} ${points} gesichert?`,
  videoEnds: "Das war der letzte Wurf.",
  afterEnd: (throws) =>
    `Nach dem Ende der Partie ${throws === 1 ? "kommt noch 1 Wurf" : `kommen noch ${throws} Würfe`}.`,
  anotherMatch: "Hat eine neue Partie begonnen?",
  scoreRest: "Als neue Partie zählen",
  yes: "Ja",
  play: (time) => `${time} abspielen`,
  cannotPlay: "Dieser Teil des Videos lässt sich nicht abspielen.",
  tapOne: "Zum Ansehen oder Korrigieren antippen",
  match: (number) => `Partie ${number}`,
  insertAfter: "Danach einen Wurf einfügen",

  inHistory: "Das Ergebnis steht in der Chronik.",
  untilAnswered: "Das Ergebnis kommt in die Chronik, sobald die Fragen beantwortet sind.",
  notInHistory: "Das Ergebnis steht nicht in der Chronik.",
  saveVideo: "Video mit Spielstand speichern",
  making: "Das Video wird erstellt …",
  download: "Video mit Spielstand herunterladen",
  saveLog: "Protokoll speichern",
  logHelp: "Neben dem Video macht das Protokoll daraus einen Test für den Schiedsrichter.",
  finish: "Abschließen",
  finishHelp:
    "Das Ergebnis bleibt in der Chronik, und meine Kopie des Videos wird gelöscht. Deine Datei bleibt.",
  guessesStand: "Bei den offenen Fragen gilt mein Tipp.",
  discard: "Ergebnis verwerfen",
  board: { banks: "{name} sichert {points}", wins: "{name} gewinnt!" },
};

export const texts = translated({ en, de });

/** @param {number} seconds */
export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const parts = hours ? [hours, minutes, rest] : [minutes, rest];
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}
