export default {
  en: {
    offline: "No connection to Pig Scorer. Trying again…",
    lockedOut: "This link has expired. Scan the QR code again.",
    lockedOutHere: "This page is no longer let in. Open the link that Pig Scorer printed, or start it again.",
    stopped: "Pig Scorer has stopped. Start it again to go on.",
    notSent: "Pig Scorer did not answer. When it is back, check the score and do that again.",
    tooLate: "The game had already moved on.",

    watchDemo: "Watch the demo",
    leaveDemo: "Leave the demo",
    quit: "Quit",
    reallyQuit: "Quit Pig Scorer?",
    quitNote: "Every throw is saved, and an unfinished match can be resumed.",
    keepPlaying: "Keep playing",

    phones: "Add a phone",
    letIn: "Allow phones and televisions",
    phonesOff: "A phone on the same Wi-Fi can be the camera or a remote.",
    firewall: "If this computer asks, allow Pig Scorer on private networks.",
    scan: "Scan this with a phone on the same Wi-Fi.",
    qrCode: "QR code of the link",
    certificate:
      "The browser will warn that the connection is not private, because this computer made its own " +
      "certificate. Tap “Advanced” or “Show details”, and go on.",
    noNetwork: "This computer is not on a network. Connect it to the Wi-Fi, and open this again.",
    address: "No answer? Try another address",
    newCode: "Make a new code",
    reallyNewCode: "Every phone and television will have to scan the new code.",
    keepCode: "Keep the old one",

    television: "Television",
    openHere: "Open the television view here",
    televisionOff: "A television or tablet on the same Wi-Fi can show the game too.",
    watchLink: "Or open this link on a television or tablet. It can only watch.",
    waiting: "Waiting for the next match",
  },
  de: {
    offline: "Keine Verbindung zu Pig Scorer. Ich versuche es weiter …",
    lockedOut: "Dieser Link gilt nicht mehr. Scanne den QR-Code noch einmal.",
    lockedOutHere: "Diese Seite hat keinen Zugang mehr. Öffne den Link, den Pig Scorer ausgegeben hat, oder starte es neu.",
    stopped: "Pig Scorer ist beendet. Starte es neu, um weiterzuspielen.",
    notSent: "Pig Scorer hat nicht geantwortet. Wenn es wieder da ist, prüfe den Stand und versuche es noch einmal.",
    tooLate: "Das Spiel war schon weiter.",

    watchDemo: "Demo ansehen",
    leaveDemo: "Demo verlassen",
    quit: "Beenden",
    reallyQuit: "Pig Scorer beenden?",
    quitNote: "Jeder Wurf ist gespeichert, und ein offenes Spiel lässt sich fortsetzen.",
    keepPlaying: "Weiterspielen",

    phones: "Handy verbinden",
    letIn: "Handys und Fernseher zulassen",
    phonesOff: "Ein Handy im selben WLAN kann Kamera oder Fernbedienung sein.",
    firewall: "Falls der Computer fragt, erlaube Pig Scorer den Zugriff auf private Netzwerke.",
    scan: "Scanne das mit einem Handy im selben WLAN.",
    qrCode: "QR-Code des Links",
    certificate:
      "Der Browser warnt, die Verbindung sei nicht privat, denn dieser Computer hat sein Zertifikat selbst " +
      "erstellt. Tippe auf „Erweitert“ oder „Details“ und fahre fort.",
    noNetwork: "Dieser Computer ist in keinem Netzwerk. Verbinde ihn mit dem WLAN und öffne dies noch einmal.",
    address: "Keine Antwort? Versuche eine andere Adresse",
    newCode: "Neuen Code erstellen",
    reallyNewCode: "Jedes Handy und jeder Fernseher muss dann den neuen Code scannen.",
    keepCode: "Den alten behalten",

    television: "Fernseher",
    openHere: "Fernsehansicht hier öffnen",
    televisionOff: "Auch ein Fernseher oder Tablet im selben WLAN kann das Spiel zeigen.",
    watchLink: "Oder öffne diesen Link auf einem Fernseher oder Tablet. Damit kann man nur zuschauen.",
    waiting: "Warten auf das nächste Spiel",
  },
};
