const inBrackets = (...facts) => (facts.some(Boolean) ? ` (${facts.filter(Boolean).join(": ")})` : "");

export default {
  unexpected: ({ cause }) => `Etwas Unerwartetes ist schiefgegangen${inBrackets(cause)}.`,
  disk_full: () => "Die Festplatte ist voll. Schaffe Platz und versuche es noch einmal.",
  file_forbidden: ({ file }) => `Pig Scorer darf auf eine Datei nicht zugreifen${inBrackets(file)}.`,
  file_failed: ({ file, cause }) => `Eine Datei ließ sich nicht lesen oder schreiben${inBrackets(file, cause)}.`,
  not_found: () => "Das gibt es nicht oder nicht mehr.",
  malformed: ({ cause }) => `Pig Scorer hat die Anfrage nicht verstanden${inBrackets(cause)}.`,
  foreign_host: () => "Unter dieser Adresse antwortet Pig Scorer nicht.",
  foreign_origin: () => "Diese Anfrage kam von einer fremden Seite.",
  no_token: () => "Öffne den Link oder scanne den QR-Code, den Pig Scorer zeigt.",
  too_many_streams: () => "Es sind zu viele Geräte verbunden.",
  watch_only: () => "Mit diesem Link kann man nur zuschauen.",
  host_only: () => "Das geht nur an dem Computer, auf dem Pig Scorer läuft.",
  port_unusable: ({ port }) => `Port ${port} lässt sich nicht öffnen.`,
  no_such_throw: () => "Diesen Wurf gibt es nicht.",
  no_length: () => "Die Anfrage muss ihre Länge nennen.",
  upload_too_large: ({ megabytes }) => `Es lassen sich höchstens ${megabytes} MB hochladen.`,
};
