export default {
  en: {
    title: "Report this misread",
    intro: "This is all that will be saved. It holds no names, stays on this device and is sent nowhere.",
    correctFirst: "If you have not corrected the throw yet, do that first.",
    picture: "The picture that will be saved",
    noPicture: "No picture of this throw was kept.",
    noPigs: "I find no pig in the picture, so it is left out unless you tick it.",
    whole: "The whole picture, and not only the table round the pigs",
    clip: "A clip of the throw. It shows all that the camera saw",
    facts: "The reading, your correction and the versions",
    save: "Save the report",
  },
  de: {
    title: "Lesefehler melden",
    intro:
      "Nur das hier wird gespeichert. Es enthält keine Namen, bleibt auf diesem Gerät und wird nicht versendet.",
    correctFirst: "Falls du den Wurf noch nicht korrigiert hast, tu das zuerst.",
    picture: "Das Bild, das gespeichert wird",
    noPicture: "Von diesem Wurf gibt es kein Bild mehr.",
    noPigs: "Ich finde kein Schwein im Bild. Es wird nur gespeichert, wenn du es ankreuzt.",
    whole: "Das ganze Bild, nicht nur der Tisch um die Schweine",
    clip: "Ein Video des Wurfs. Es zeigt alles, was die Kamera sah",
    facts: "Das Gelesene, deine Korrektur und die Versionen",
    save: "Bericht speichern",
  },
};
