/** @param {number} number @param {string} language */
const figure = (number, language) => number.toLocaleString(language);

export default {
  en: {
    title: "A count of throws",
    throws: (/** @type {number} */ number) => `throw${number === 1 ? "" : "s"}`,
    pigOutRate: "Pig Outs",
    interval: "95% interval",
    poses: (/** @type {number} */ pigs) => `Poses of ${figure(pigs, "en")} ${pigs === 1 ? "pig" : "pigs"}`,
    rolls: "Rolls",
    count: "Count",
    share: "Share",
    kern: "Kern",
    showKern: "Kern’s figures",
    kernNote: "John Kern counted 11,954 pigs. His count does not tell a Piggyback from an Oinker.",
    csv: "CSV",
    saveChart: "Save the chart",
    finish: "Stop counting",
    goOn: "Count on",
  },
  de: {
    title: "Eine Zählung",
    throws: (/** @type {number} */ number) => (number === 1 ? "Wurf" : "Würfe"),
    pigOutRate: "Faule Säue",
    interval: "95-%-Intervall",
    poses: (/** @type {number} */ pigs) =>
      `Lagen von ${figure(pigs, "de")} ${pigs === 1 ? "Schwein" : "Schweinen"}`,
    rolls: "Würfe",
    count: "Zahl",
    share: "Anteil",
    kern: "Kern",
    showKern: "Kerns Zahlen",
    kernNote: "John Kern hat 11.954 Schweine gezählt. Er unterscheidet Schweinerei und Sauhaufen nicht.",
    csv: "CSV",
    saveChart: "Diagramm speichern",
    finish: "Zählung beenden",
    goOn: "Weiterzählen",
  },
};
