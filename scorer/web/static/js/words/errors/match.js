export default {
  // Setting up
  name_empty: () => "Ein Name ist leer.",
  name_too_long: ({ most }) => `Ein Name darf höchstens ${most} Zeichen haben.`,
  name_unprintable: () => "Der Name enthält ein Zeichen, das sich nicht anzeigen lässt.",
  name_taken: ({ name }) => `${name} spielt schon mit.`,
  player_count: ({ most }) => `Es können 1 bis ${most} Personen mitspielen.`,
  bad_target: () => "Das Ziel muss eine ganze Zahl über 0 sein.",
  target_too_high: ({ most }) => `Das Ziel darf höchstens ${most} sein.`,
  bad_rule: ({ rule }) => `Die Hausregel „${rule}“ hat einen ungültigen Wert.`,
  unknown_rule: ({ rule }) => `Die Hausregel „${rule}“ gibt es nicht.`,
  bad_head_start: ({ name, most }) => `Der Vorsprung von ${name} muss eine ganze Zahl von 0 bis ${most} sein.`,
  head_start_unseated: ({ name }) => `${name} hat einen Vorsprung, spielt aber nicht mit.`,

  // Playing
  no_match: () => "Es läuft kein Spiel.",
  stale: () => "Das Spiel war schon weiter.",
  game_over: () => "Das Spiel ist vorbei.",
  not_in_count: () => "Beim Zählen gibt es keine Mitspielenden und keine Züge.",
  unknown_move: ({ move }) => `Den Zug „${move}“ gibt es nicht.`,
  poses_needed: () => "Für Schweine, die sich nicht berühren, braucht es zwei Lagen.",
  nothing_to_bank: ({ name }) => `${name} muss vor dem Sichern werfen.`,
  not_in_game: ({ name }) => `${name} ist nicht im Spiel.`,
  hog_call_off: () => "Dieses Spiel läuft ohne Tipschwein.",
  unknown_call: ({ roll }) => `Auf „${roll}“ lässt sich nicht tippen.`,
  call_taken: ({ name }) => `${name} hat auf diesen Wurf schon getippt.`,
  call_own_throw: ({ name }) => `${name} wirft selbst und darf nicht tippen.`,
  call_total_too_low: ({ name, least }) => `${name} braucht ${least} Punkte, um zu tippen.`,
  call_too_late: () => "Zu spät: Die Schweine sind schon geworfen.",

  // Mending
  nothing_to_undo: () => "Es gibt nichts zurückzunehmen.",
  nothing_to_redo: () => "Es gibt nichts zu wiederholen.",
  no_such_move: () => "Diesen Zug gibt es im Spiel nicht.",
  not_a_throw: () => "Dieser Zug ist kein Wurf.",
  cannot_insert: () => "An dieser Stelle lässt sich kein Wurf einfügen.",
  cannot_bank_there: () => "Sichern geht nur nach einem Wurf mit Punkten.",
  turn_ends_there: ({ name }) => `Der Zug von ${name} endet dort schon.`,
  could_not_throw: ({ name }) => `${name} konnte an dieser Stelle nicht werfen.`,
  no_passes: () => "Es ist keine Weitergabe offen.",
  cannot_remove: () => "Ein Wurf wird nicht entfernt. Wähle stattdessen, dass er nicht zählt.",

  // Saved matches
  no_such_match: () => "Dieses Spiel ist nicht gespeichert.",
  no_such_player: ({ name }) => `${name} hat noch nie mitgespielt.`,
  players_have_met: ({ one, other }) =>
    `${one} und ${other} haben gegeneinander gespielt und können nicht dieselbe Person sein.`,
  merge_needed: ({ player, to }) => `${to} gibt es schon. ${player} und ${to} würden zu einer Person.`,
  not_an_event: () => "Das gespeicherte Spiel ist beschädigt.",
  events_broken: () => "Das gespeicherte Spiel ist beschädigt.",
  store_newer: () => "Die Spiele wurden von einem neueren Pig Scorer gespeichert. Bitte aktualisiere ihn.",
  store_changed: () => "Ein anderer Pig Scorer hat dieses Spiel geändert oder gelöscht.",
  store_replaced: ({ file }) => `${file} wurde durch eine andere Datei ersetzt. Starte Pig Scorer neu.`,
  store_busy: () => "Ein anderes Programm hält die gespeicherten Spiele fest. Schließe es.",
  store_read_only: ({ file }) =>
    `In ${file} lässt sich nicht schreiben. Hebe den Schreibschutz des Ordners und seiner Dateien auf.`,
  store_damaged: ({ file }) =>
    `${file} ist beschädigt und bleibt unverändert. Benenne die Datei um, dann beginnt beim nächsten Start ein neuer Verlauf.`,
};
