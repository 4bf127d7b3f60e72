PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match, id)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,'{"event":"throw","id":1,"player":"Ann","turn":1,"throw":{"poses":["trotter","trotter"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,2,'{"event":"bank","id":2,"player":"Ann","turn":1}');
INSERT INTO "events" VALUES(1,3,'{"event":"throw","id":3,"player":"Bo","turn":3,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,4,'{"event":"remove","id":4,"of":2,"handover":[[3,"Bo"],[1,"Ann"]],"regrouping":[[3,1]]}');
INSERT INTO "events" VALUES(1,5,'{"event":"bank","id":5,"player":"Ann","turn":1}');
INSERT INTO "events" VALUES(1,6,'{"event":"throw","id":6,"player":"Bo","turn":6,"throw":{"poses":["trotter","trotter"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,7,'{"event":"bank","id":7,"player":"Bo","turn":6}');
INSERT INTO "events" VALUES(1,8,'{"event":"reassign","id":8,"of":6,"handover":[[6,"Cy"]]}');
INSERT INTO "events" VALUES(1,9,'{"event":"leave","id":9,"player":"Cy"}');
INSERT INTO "events" VALUES(1,10,'{"event":"join","id":10,"player":"Cy"}');
INSERT INTO "events" VALUES(1,11,'{"event":"call","id":11,"player":"Bo","throw":{"poses":["trotter","side_blank"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,12,'{"event":"throw","id":12,"player":"Ann","turn":12,"throw":{"poses":["trotter","side_dot"],"relation":"apart"}}');
INSERT INTO "events" VALUES(1,13,'{"event":"bank","id":13,"player":"Ann","turn":12}');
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
INSERT INTO "matches" VALUES(1,'2026-12-26T20:12:13+00:00','["Ann", "Bo", "Cy"]','{"target": 100, "ending": "round", "oinker": "total", "piggyback": "game", "hog_call": true, "head_starts": {"Bo": 25, "Ann": 5}}',1.79831593302668023108e+09,0,13,'{"totals": {"Ann": 25, "Bo": 35, "Cy": 20}, "winner": null, "finished": false, "players": {"Ann": {"throws": 3, "turns": 2, "banked": 30, "pig_outs": 0, "oinkers": 0, "best_turn": 25}, "Bo": {"throws": 0, "turns": 0, "banked": 0, "pig_outs": 0, "oinkers": 0, "best_turn": 0}, "Cy": {"throws": 1, "turns": 1, "banked": 20, "pig_outs": 0, "oinkers": 0, "best_turn": 20}}, "poses": {"trotter": 6, "side_dot": 2}}');
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    move INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (match, move)
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
COMMIT;
