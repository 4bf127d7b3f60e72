BEGIN TRANSACTION;
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match, id)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'{"event": "throw", "id": 1, "player": "Zo\u00eb", "turn": 1, "throw": {"poses": ["trotter", "trotter"], "relation": "apart"}, "time": 1.5}');
INSERT INTO "events" VALUES(1,2,'{"event": "throw", "id": 2, "player": "Zo\u00eb", "turn": 1, "throw": {"poses": ["snouter", "side_dot"], "relation": "apart"}}');
INSERT INTO "events" VALUES(1,3,'{"event": "throw", "id": 3, "player": "Zo\u00eb", "turn": 1, "throw": {"poses": null, "relation": "touching"}}');
INSERT INTO "events" VALUES(1,4,'{"event": "insert", "id": 4, "before": 2, "throw": null, "handover": [[4, "Bo"]]}');
INSERT INTO "events" VALUES(1,5,'{"event": "correct", "id": 5, "of": 3, "throw": {"poses": ["trotter", "side_dot"], "relation": "apart"}}');
INSERT INTO "events" VALUES(1,6,'{"event": "bank", "id": 6, "player": "Bo", "turn": 4}');
INSERT INTO "events" VALUES(1,7,'{"event": "join", "id": 7, "player": "Cy"}');
INSERT INTO "events" VALUES(1,8,'{"event": "insert", "id": 8, "before": 2, "throw": {"poses": ["side_dot", "side_dot"], "relation": "apart"}}');
INSERT INTO "events" VALUES(1,9,'{"event": "undo", "id": 9}');
INSERT INTO "events" VALUES(1,10,'{"event": "redo", "id": 10}');
INSERT INTO "events" VALUES(1,11,'{"event": "throw", "id": 11, "player": "Zo\u00eb", "turn": 11, "counted": false, "question": "missed"}');
INSERT INTO "events" VALUES(1,12,'{"event": "correct", "id": 12, "of": 11, "throw": null, "counted": false}');
INSERT INTO "events" VALUES(1,13,'{"event": "leave", "id": 13, "player": "Cy"}');
INSERT INTO "events" VALUES(1,14,'{"event": "throw", "id": 14, "player": "Zo\u00eb", "turn": 11, "throw": {"poses": ["jowler", "side_dot"], "relation": "apart"}}');
INSERT INTO "events" VALUES(1,15,'{"event": "bank", "id": 15, "player": "Zo\u00eb", "turn": 11}');
INSERT INTO "events" VALUES(1,16,'{"event": "throw", "id": 16, "player": "Bo", "turn": 16, "throw": {"poses": ["side_dot", "side_blank"], "relation": "apart"}}');
INSERT INTO "events" VALUES(2,1,'{"event": "throw", "id": 1, "player": "Bo", "turn": 1, "throw": {"poses": ["snouter", "snouter"], "relation": "apart"}, "question": "pose", "time": 2.0}');
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    players TEXT NOT NULL,
    rules TEXT NOT NULL,
    played REAL NOT NULL,  -- when its last event was written
    finished INTEGER NOT NULL,  -- this and the rest of the row are derived from the events
    events INTEGER NOT NULL,
    digest TEXT NOT NULL
);
INSERT INTO "matches" VALUES(1,'2026-12-25T16:01:07+00:00','["Zo\u00eb", "Bo"]','{"target": 30, "ending": "round", "oinker": "turn", "piggyback": "game"}',1.79821446745536112779e+09,1,16,'{"totals": {"Zo\u00eb": 35, "Bo": 16, "Cy": 0}, "winner": "Zo\u00eb", "finished": true, "players": {"Zo\u00eb": {"throws": 2, "turns": 2, "banked": 35, "pig_outs": 0, "oinkers": 0, "best_turn": 20}, "Bo": {"throws": 4, "turns": 2, "banked": 16, "pig_outs": 1, "oinkers": 0, "best_turn": 16}, "Cy": {"throws": 0, "turns": 0, "banked": 0, "pig_outs": 0, "oinkers": 0, "best_turn": 0}}, "poses": {"trotter": 3, "side_dot": 6, "snouter": 1, "jowler": 1, "side_blank": 1}}');
INSERT INTO "matches" VALUES(2,'2026-12-25T16:01:07+00:00','["Bo"]','{"target": 100, "ending": "round", "oinker": "total", "piggyback": "game"}',1.79821446747329854965e+09,0,1,'{"totals": {"Bo": 0}, "winner": null, "finished": false, "players": {"Bo": {"throws": 1, "turns": 1, "banked": 0, "pig_outs": 0, "oinkers": 0, "best_turn": 0}}, "poses": {"snouter": 2}}');
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    move INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (match, move)
);
INSERT INTO "pictures" VALUES(1,1,1,X'FFD870696374757265');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('camera','{"source": "0", "zone": [0.1, 0.1, 0.9, 0.9], "mirrored": true}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',2);
COMMIT;
PRAGMA user_version = 1;
