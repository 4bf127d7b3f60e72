PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match, id)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'{"event":"throw","id":1,"player":"Ann","turn":1,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,2,'{"event":"throw","id":2,"player":"Ann","turn":1,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,3,'{"event":"correct","id":3,"of":1,"throw":{"poses":["trotter","trotter"],"relation":"apart"},"reread":true}');
INSERT INTO "events" VALUES(1,4,'{"event":"correct","id":4,"of":2,"throw":{"poses":["trotter","trotter"],"relation":"apart"},"reread":true,"joined":true}');
INSERT INTO "events" VALUES(1,5,'{"event":"bank","id":5,"player":"Ann","turn":1}');
INSERT INTO "events" VALUES(1,6,'{"event":"leave","id":6,"player":"Ann","ends_last_round":true}');
INSERT INTO "events" VALUES(1,7,'{"event":"throw","id":7,"player":"Bo","turn":7,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,8,'{"event":"throw","id":8,"player":"Bo","turn":7,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,9,'{"event":"throw","id":9,"player":"Bo","turn":7,"throw":{"poses":["trotter","trotter"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,10,'{"event":"throw","id":10,"player":"Bo","turn":7,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,11,'{"event":"insert","id":11,"before":8,"throw":null,"handover":[[11,"Cy"]]}');
INSERT INTO "events" VALUES(1,12,'{"event":"insert","id":12,"before":9,"throw":null,"handover":[[12,"Bo"]],"joined":true}');
INSERT INTO "events" VALUES(2,1,'{"event":"throw","id":1,"player":null,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(2,2,'{"event":"throw","id":2,"player":null,"throw":{"poses":null,"relation":"touching"}}');
INSERT INTO "events" VALUES(2,3,'{"event":"throw","id":3,"player":null,"throw":{"poses":["trotter","trotter"],"relation":"apart"}}');
INSERT INTO "events" VALUES(2,4,'{"event":"correct","id":4,"of":2,"throw":{"poses":null,"relation":"touching"},"counted":false}');
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    players TEXT NOT NULL,
    rules TEXT NOT NULL,
    played REAL NOT NULL,  -- when it was last played; 0 for a match that was scored from a film
    finished INTEGER NOT NULL,  -- this and the rest of the row are derived from the events
    events INTEGER NOT NULL,
    digest TEXT NOT NULL
);
INSERT INTO "matches" VALUES(1,'2026-12-30T04:55:48+00:00','["Ann", "Bo", "Cy"]','{"target": 40, "ending": "round", "oinker": "total", "piggyback": "game"}',1.79860654835988068578e+09,0,12,'{"totals": {"Ann": 40, "Bo": 5, "Cy": 5}, "winner": null, "finished": false, "players": {"Ann": {"throws": 2, "turns": 1, "banked": 40, "pig_outs": 0, "oinkers": 0, "best_turn": 40}, "Bo": {"throws": 3, "turns": 2, "banked": 5, "pig_outs": 0, "oinkers": 0, "best_turn": 5}, "Cy": {"throws": 1, "turns": 1, "banked": 5, "pig_outs": 0, "oinkers": 0, "best_turn": 5}}, "poses": {"trotter": 9, "side_dot": 3}, "throws": 6}');
INSERT INTO "matches" VALUES(2,'2026-12-30T04:55:48+00:00','[]','{"target": 100, "ending": "round", "oinker": "total", "piggyback": "game"}',1.79860654840270686154e+09,0,4,'{"totals": {}, "winner": null, "finished": false, "players": {}, "poses": {"trotter": 3, "side_dot": 1}, "throws": 2}');
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    move INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (match, move)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('notes-1','{"passes": [[9, 10]], "origins": {"9": [10.0, true, []], "10": [170.5, false, [20.0]]}, "seats_unclear": false, "declined_offers": []}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',2);
COMMIT;
