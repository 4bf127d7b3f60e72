export default {
  no_such_picture: ({ name }) => `Das Bild ${name} gibt es nicht.`,
  stale_label: ({ name }) => `${name} wurde im Spiel oder auf einer anderen Seite geändert. Sieh es dir noch einmal an.`,
  no_label_to_undo: () => "Es gibt nichts zurückzunehmen.",
  changed_during_import: ({ name }) =>
    `${name} wurde während des Imports geändert. Nichts wurde importiert; versuche es wieder.`,
  empty_box: () => "Ein Rahmen ist leer oder liegt außerhalb des Bildes.",
  pose_missing: () => "Einem Schwein fehlt noch die Lage.",
  bad_photo: ({ name, megapixels }) => `${name} ist kein lesbares Foto oder hat über ${megapixels} Megapixel.`,
  picture_damaged: ({ name }) => `Das Bild ${name} ist beschädigt und wurde verworfen.`,
  video_without_throws: ({ name }) => `In ${name} war kein Wurf zu sehen.`,
  mirror_not_found: () => "Das erkenne ich nicht. Lege jedes Schwein mit dem Punkt nach oben und versuche es wieder.",
  dataset_unusable: ({ folder }) =>
    `Die beschrifteten Bilder in ${folder} sind beschädigt oder stammen von einem neueren Pig Scorer.`,
  models_unusable: ({ folder }) => `Die Modelle in ${folder} fehlen, sind beschädigt oder sind zu neu.`,
  photos_ended: () => "Das Spiel geht weiter. Pausiere es wieder, um zu fotografieren.",
  tuning_gone: () => "Diese trainierten Modelle gibt es nicht mehr.",
  import_running: () => "Ein Import läuft. Warte ab oder brich ihn ab.",
  tuning_running: () => "Ein Training läuft. Warte ab oder brich es ab.",
  app_cannot_tune: () =>
    "Die App kann nicht trainieren. Installiere Python 3.11 oder neuer, lade den Quelltext von Pig Scorer und " +
    "starte in seinem Ordner „python scripts/bootstrap.py tune“. Die App spielt dann mit den neuen Modellen.",
  training_not_installed: () =>
    'Zum Trainieren fehlen Pakete. Starte im Ordner von Pig Scorer: pip install ".[train]"',
};
