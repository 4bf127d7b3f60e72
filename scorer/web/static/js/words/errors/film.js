/** @type {Record<string, (details: Record<string, string | number>) => string>} */
export default {
  no_film: () => "Es ist kein Video geöffnet.",
  film_open: ({ name }) => `Das Video ${name} ist noch geöffnet. Schließe es erst ab.`,
  film_not_ready: () => "Das Video ist noch nicht durchsucht, oder die Namen fehlen.",
  film_too_large: ({ gigabytes }) => `Ein Video darf höchstens ${gigabytes} GB groß sein.`,
  film_too_long: ({ hours }) => `Ein Video darf höchstens ${hours} Stunden lang sein.`,
  film_no_room: ({ gigabytes }) =>
    `Für eine Kopie des Videos fehlen dem Computer ${gigabytes.toLocaleString("de")} GB freier Platz.`,
  film_upload_failed: () => "Das Hochladen ist abgebrochen.",
  film_too_many_mends: ({ most }) => `Eine Auswertung nimmt höchstens ${most} Änderungen an.`,
  film_unreadable: ({ folder }) =>
    `${folder} ist beschädigt oder stammt von einem neueren Pig Scorer. Aktualisiere, oder lösche den Ordner.`,
};
