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
ALTER TABLE games ADD match_key TEXT; -- this and the next two are only for a match against another person
ALTER TABLE games ADD seat TEXT;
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

CREATE INDEX games_of_matches ON games (match_key) WHERE match_key IS NOT NULL;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    first_id INTEGER REFERENCES players ON DELETE SET NULL, -- who took the first seat in the first game
    second_id INTEGER REFERENCES players ON DELETE SET NULL,
    first_name TEXT NOT NULL, -- for a guest, or a player who has been removed
    second_name TEXT NOT NULL,
    mode TEXT NOT NULL,
    stage TEXT,
    league TEXT,
    first_points REAL NOT NULL,
    second_points REAL NOT NULL,
    verdict TEXT,
    forfeiter INTEGER -- 0 for the first, 1 for the second
);
CREATE INDEX league_matches ON matches (league) WHERE league IS NOT NULL;
CREATE TABLE leagues (
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    stage TEXT,
    is_for_everyone INTEGER NOT NULL
);
CREATE TABLE league_players (
    league TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (league, player_id)
);
CREATE TABLE listed_keys ( -- of a private server
    fingerprint TEXT PRIMARY KEY,
    comment TEXT NOT NULL,
    is_listed INTEGER NOT NULL, -- one that has left the file keeps its comment, for the results
    has_joined INTEGER NOT NULL
);
"""

_FIFTH = """
ALTER TABLE games ADD took_hint INTEGER NOT NULL DEFAULT 0; -- in any game, whereas `hinted` only ends streaks
ALTER TABLE games ADD is_retry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD mode_state TEXT; -- JSON: what the game's mode remembers, such as a match's score
CREATE INDEX games_by_state ON games (player_id, mode_state) WHERE mode_state IS NOT NULL;
UPDATE games SET took_hint = hinted, is_retry = opening > 0 WHERE hinted OR opening;

ALTER TABLE players ADD full_name TEXT; -- as on the host's list, if that is too long or has a comma
ALTER TABLE leagues ADD is_closed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE league_players ADD is_dropped INTEGER NOT NULL DEFAULT 0;

CREATE TABLE replaced_keys ( -- by `players rekey`: the old key is kept out, and the new one takes its place in the list
    old_fingerprint TEXT PRIMARY KEY,
    new_fingerprint TEXT NOT NULL
);

CREATE TABLE invitations (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    salt TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    has_joined INTEGER NOT NULL
);

CREATE TABLE banned_addresses (address TEXT PRIMARY KEY);

CREATE TABLE mode_states ( -- what a way of playing remembers apart from any one game
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mode TEXT NOT NULL,
    key TEXT NOT NULL,
    state TEXT NOT NULL, -- JSON
    PRIMARY KEY (player_id, mode, key)
);
"""

MIGRATIONS = (_FIRST, _SECOND, _THIRD, _FOURTH, _FIFTH)
