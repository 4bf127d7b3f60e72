export default {
  camera_unavailable: ({ number }) =>
    `Kamera ${number} lässt sich nicht öffnen. Sie ist nicht angeschlossen, nicht erlaubt oder anderswo in Gebrauch.`,
  camera_busy: ({ number }) => `Kamera ${number} liefert kein Bild. Vielleicht nutzt ein anderes Programm sie.`,
  camera_gone: ({ name }) => `Die Kamera ${name} ist nicht angeschlossen.`,
  referee_restarted: ({ cause }) =>
    `Der Schiedsrichter hat nach einem Fehler neu begonnen (${cause}). Prüfe den letzten Wurf.`,
  camera_not_allowed: () =>
    "macOS erlaubt die Kamera nicht. Erlaube sie unter Systemeinstellungen > Datenschutz & Sicherheit > Kamera.",
  broken_picture: () => "Die Kamera hat ein kaputtes Bild geliefert.",
  frame_too_large: ({ most }) => `Das Bild der Kamera hat über ${most} Megapixel.`,
  picture_too_large: () => "Das Bild ist größer als 8K.",
  too_many_frames: () => "Die Kamera sendet zu viele Bilder.",
  stream_address: () => "Das ist keine Adresse einer Netzwerkkamera.",
  stream_failed: ({ name }) => `Von der Netzwerkkamera ${name} kommt kein Video.`,
  video_unreadable: ({ name }) => `Das Video ${name} fehlt, ist beschädigt oder bricht ab.`,
  nothing_given: () => "Beim Start wurde weder ein Video noch eine Netzwerkkamera angegeben.",
  not_the_camera: () => "Dieses Gerät ist nicht die Kamera.",
  no_picture: () => "Es kommt kein Bild von einer Kamera.",
  not_two_pigs: () => "Ich sehe keine zwei Schweine auf dem Tisch.",
  already_scored: () => "Diese Schweine sind schon gezählt.",
  zone_too_small: ({ percent }) => `Die Wurfzone muss je mindestens ${percent} % der Breite und Höhe einnehmen.`,
  recording_stopped: ({ file }) => `Die Aufnahme ${file} ist abgebrochen. Vielleicht ist die Festplatte voll.`,
};
