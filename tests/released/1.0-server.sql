BEGIN TRANSACTION;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    options TEXT NOT NULL,
    seed TEXT NOT NULL,
    mode TEXT NOT NULL,
    daily TEXT,
    ranked INTEGER NOT NULL,
    choices INTEGER NOT NULL DEFAULT 0,
    outcome TEXT,
    score REAL,
    loss REAL,
    gamble INTEGER,
    played_at REAL NOT NULL,
    moves TEXT NOT NULL DEFAULT '',
    hinted INTEGER NOT NULL DEFAULT 0 -- it was ranked until a hint
);
INSERT INTO "games" VALUES(1,4,'planets',1,'{"fuel": 20000}','4123857159284389275','planets','2026-01-02',1,26,'found',8.66319634703196328473e+01,0.0,0,1.79819924393854618065e+09,'secret life 6
fly 1
secret number 3
guess 4
guess 2
guess 3
fly 2
secret number 17
secret lie
guess 1
secret truth
guess 2
secret truth
guess 3
secret truth
guess 4
secret truth
guess 5
secret truth
guess 6
secret truth
guess 7
secret truth
guess 8
secret lie
guess 9
secret lie
guess 10
secret truth
guess 11
secret lie
guess 12
secret truth
guess 13
secret lie
guess 14
secret truth
guess 15
secret lie
guess 16
secret lie
guess 17
fly 6
secret code 415
code 123
code 245
code 415',0);
INSERT INTO "games" VALUES(2,4,'race',1,'{"ride": false, "length": 70}','17545515145764180578','race',NULL,1,0,'hare',NULL,NULL,NULL,1.7981992441797530651e+09,'tortoise 10
hare 5
tortoise 8
hare 9
tortoise 7
hare 5
tortoise 1
hare 2
tortoise 4
hare 10
tortoise 7
hare 4
tortoise 5
hare 4
tortoise 7
hare 9
tortoise 8
hare 10
tortoise 3
hare 2
tortoise 7
hare 7
tortoise 3
hare 5
tortoise 2
hare 3
tortoise 8
hare 1
tortoise 4
hare 9
tortoise 5
hare 6
tortoise 7
hare 7
tortoise 3
hare 3
tortoise 5
hare 5
tortoise 10
hare 10
tortoise 2
hare 8
tortoise 1
hare 3
tortoise 8
hare 8
tortoise 2
hare 4
tortoise 1
hare 8
tortoise 4
hare 9
tortoise 1
hare 1
tortoise 3
hare 5
tortoise 6
hare 3
tortoise 3
hare 6
tortoise 2
hare 3
tortoise 4
hare 10
tortoise 3
hare 4
tortoise 3
hare 8
tortoise 3
hare 1
tortoise 8
hare 3
tortoise 6
hare 3
tortoise 2
hare 5
tortoise 2
hare 10
tortoise 6
hare 2
tortoise 4
hare 9
tortoise 7
hare 10
tortoise 1
hare 10
tortoise 8
hare 7
tortoise 2
hare 4
tortoise 10
hare 3
tortoise 5
hare 10
tortoise 9
hare 9
tortoise 2
hare 8
tortoise 3
hare 1
tortoise 5
hare 2
tortoise 8
hare 2
tortoise 3
hare 6
tortoise 8
hare 1
tortoise 7
hare 2
tortoise 9
hare 4
tortoise 6
hare 7
tortoise 10
hare 2
tortoise 8
hare 7
tortoise 4
hare 4',0);
INSERT INTO "games" VALUES(3,2,'chase',1,'{"play": "runner", "level": "normal", "size": 10, "max_move": 3, "turns": 100}','5895244327388867547','duel runner normal',NULL,1,9,'runner',NULL,0.0,0,1.79819924446661520006e+09,'south 3
south 3
take 1
distance 3
east
west 1
north 3
take 2
distance 3
north
west 1
west 1
take 1
distance 3
east
north 1
east 2
take 1
distance 2
east
north 1
north 2
take 2
distance 1
north
north 2
south 1
take 1
distance 1
north
east 1
east 2
take 1
distance 3
north
west 1
south 2
take 1
distance 2
north
east 3
north 2
take 2',0);
INSERT INTO "games" VALUES(4,2,'chase',1,'{"play": "both", "level": "normal", "size": 10, "max_move": 3, "turns": 100}','4794090079342122178','duel',NULL,0,2,NULL,NULL,NULL,NULL,1.79819924449199962618e+09,'east 2
east 1
take 1
distance 2
east
east 2
south 3',0);
INSERT INTO "games" VALUES(5,3,'chase',1,'{"play": "both", "level": "normal", "size": 10, "max_move": 3, "turns": 100}','4794090079342122178','duel',NULL,0,2,NULL,NULL,NULL,NULL,1.79819924449219679832e+09,'east 2
east 1
take 1
distance 2
east
east 2
south 3',0);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    fingerprint TEXT UNIQUE,
    banned INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '',
    playing INTEGER
);
INSERT INTO "players" VALUES(1,'local','local',NULL,0,'',NULL);
INSERT INTO "players" VALUES(2,'red','red','SHA256:red',0,'',NULL);
INSERT INTO "players" VALUES(3,'blue','blue','SHA256:blue',0,'',NULL);
INSERT INTO "players" VALUES(4,'green','green','SHA256:green',1,'',NULL);
CREATE TABLE standings (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode TEXT NOT NULL,
    best_score REAL,
    wins INTEGER NOT NULL DEFAULT 0,
    last_win INTEGER,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    best_streak_end INTEGER,
    skill REAL,
    skill_games INTEGER,
    last_graded INTEGER,
    PRIMARY KEY (player_id, mode)
);
INSERT INTO "standings" VALUES(4,'planets',8.66319634703196328473e+01,0,NULL,0,0,NULL,0.0,1,1);
INSERT INTO "standings" VALUES(2,'duel runner normal',NULL,1,3,1,1,3,0.0,1,3);
CREATE TABLE tallies (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode TEXT NOT NULL,
    outcome TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player_id, mode, outcome)
);
INSERT INTO "tallies" VALUES(4,'race','hare',1);
CREATE INDEX games_by_player ON games (player_id, id);
CREATE INDEX unfinished_games ON games (player_id, played_at) WHERE outcome IS NULL;
CREATE INDEX daily_tries ON games (player_id, daily) WHERE daily IS NOT NULL;
CREATE INDEX best_scores ON games (mode, score) WHERE ranked AND score IS NOT NULL;
CREATE INDEX best_daily_scores ON games (daily, score) WHERE ranked AND score IS NOT NULL AND daily IS NOT NULL;
CREATE INDEX ungraded_games ON games (player_id) WHERE ranked AND outcome IS NOT NULL AND choices AND loss IS NULL;
CREATE INDEX graded_games ON games (player_id, mode, played_at) WHERE ranked AND NOT gamble;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('games',5);
COMMIT;
PRAGMA user_version = 1;
