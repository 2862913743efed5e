"""The database's tables. A released migration is never edited: add another."""

LOCAL_PLAYER = 1

# The partial indexes and the two summary tables keep every screen as quick with 100,000 games as with 100.
_FIRST = """
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    fingerprint TEXT UNIQUE,
    banned INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '',
    playing INTEGER
);
INSERT INTO players (id, name, folded_name) VALUES (1, 'local', 'local');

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
CREATE INDEX games_by_player ON games (player_id, id);
CREATE INDEX unfinished_games ON games (player_id, played_at) WHERE outcome IS NULL;
CREATE INDEX daily_tries ON games (player_id, daily) WHERE daily IS NOT NULL;
CREATE INDEX best_scores ON games (mode, score) WHERE ranked AND score IS NOT NULL;
CREATE INDEX best_daily_scores ON games (daily, score) WHERE ranked AND score IS NOT NULL AND daily IS NOT NULL;
CREATE INDEX ungraded_games ON games (player_id) WHERE ranked AND outcome IS NOT NULL AND choices AND loss IS NULL;
CREATE INDEX graded_games ON games (player_id, mode, played_at) WHERE ranked AND NOT gamble;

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

CREATE TABLE tallies (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode TEXT NOT NULL,
    outcome TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player_id, mode, outcome)
);
"""

_SECOND = """
ALTER TABLE games ADD opening INTEGER NOT NULL DEFAULT 0; -- how many of the moves were made before anybody played
ALTER TABLE games ADD players TEXT; -- JSON, unless the options imply them
CREATE INDEX games_in_streaks ON games (player_id, mode, id) WHERE ranked OR hinted;
CREATE TABLE bans (fingerprint TEXT PRIMARY KEY); -- of keys that have no player
"""

_THIRD = """
ALTER TABLE games ADD stage TEXT; -- the text of its file
CREATE INDEX daily_losses ON games (daily) WHERE ranked AND daily IS NOT NULL AND loss IS NOT NULL;
CREATE TABLE stars (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    stage TEXT NOT NULL,
    earned INTEGER NOT NULL, -- a bit for each star
    PRIMARY KEY (player_id, stage)
);
"""

_FOURTH = """
ALTER TABLE games ADD studied INTEGER NOT NULL DEFAULT 0; -- its worst choices are in `mistakes`
ALTER TABLE games ADD seat TEXT; -- this and the next are only for a match against another person
ALTER TABLE games ADD opponent TEXT;
CREATE INDEX unstudied_games ON games (player_id, id) WHERE outcome IS NOT NULL AND choices AND NOT studied;
CREATE INDEX losses ON games (player_id, id) WHERE loss IS NOT NULL;
CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game_id INTEGER NOT NULL,
    choice INTEGER NOT NULL,
    weight REAL NOT NULL,
    days_right INTEGER NOT NULL DEFAULT 0,
    last_right TEXT NOT NULL DEFAULT ''
);
CREATE INDEX mistakes_due ON mistakes (player_id, weight) WHERE days_right < 2;
"""

MIGRATIONS = (_FIRST, _SECOND, _THIRD, _FOURTH)
