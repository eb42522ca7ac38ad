-- Times are milliseconds since 1970. Seeds are 64 bits, stored as signed.

CREATE TABLE classes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    join_code TEXT NOT NULL,
    started   INTEGER NOT NULL,
    is_open   INTEGER NOT NULL,  -- true for one class at a time
    paused    INTEGER NOT NULL DEFAULT 0,
    locked    INTEGER NOT NULL DEFAULT 0,
    chat      INTEGER            -- NULL until the host says
) STRICT;

CREATE TABLE players (
    id        INTEGER PRIMARY KEY,  -- also spells the generated name
    class     INTEGER NOT NULL,
    code_hash BLOB UNIQUE,          -- NULL once kicked
    name      TEXT,
    name_key  TEXT,
    real_name TEXT,
    silenced  INTEGER NOT NULL,
    settings  TEXT NOT NULL,        -- JSON
    game      INTEGER,              -- the game on screen,
    watching  INTEGER,              -- or the player being watched, or else the lobby
    played    INTEGER NOT NULL DEFAULT 0,
    wins      INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX players_by_class ON players (class);
CREATE UNIQUE INDEX players_by_name ON players (class, name_key) WHERE name_key IS NOT NULL;

CREATE TABLE games (
    id         INTEGER PRIMARY KEY,
    player     INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    rules      INTEGER NOT NULL,
    board_seed INTEGER NOT NULL,
    dice_seed  INTEGER NOT NULL,
    dungeon    TEXT,
    pick       TEXT NOT NULL,             -- what followed the game's name when it was picked
    ranked     INTEGER NOT NULL,
    race       INTEGER,
    moves      TEXT NOT NULL DEFAULT '',  -- a letter a move; an unfinished game's go on in the journal
    outcome    TEXT,                      -- won, lost or resigned; NULL while unfinished
    started    INTEGER NOT NULL,
    touched    INTEGER NOT NULL
) STRICT;
CREATE INDEX unfinished_games ON games (player, started) WHERE outcome IS NULL;

-- A row a commit: the game's id and the letter of each move, as in '17r18t17g'.
CREATE TABLE journal (
    id    INTEGER PRIMARY KEY,
    moves TEXT NOT NULL
) STRICT;

-- Scores are kept as games end, so that reading them never depends on the number of games.
CREATE TABLE win_counts (
    player INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    class  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX most_wins ON win_counts (class, kind, wins DESC, played);

CREATE TABLE shortest_wins (
    player   INTEGER NOT NULL,
    dungeon  TEXT NOT NULL,  -- with its rooms, so a changed dungeon starts a new table
    class    INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    achieved INTEGER NOT NULL,
    PRIMARY KEY (player, dungeon)
) STRICT, WITHOUT ROWID;
CREATE INDEX fewest_moves ON shortest_wins (class, dungeon, moves, achieved);

CREATE TABLE class_totals (
    class  INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    wins   INTEGER NOT NULL,
    played INTEGER NOT NULL,
    PRIMARY KEY (class, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE races (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    class      INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    rules      INTEGER NOT NULL,
    board_seed INTEGER NOT NULL,
    dice_seed  INTEGER NOT NULL,
    dungeon    TEXT,
    starter    INTEGER,  -- NULL for the host
    started    INTEGER NOT NULL,
    is_ended   INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE racers (
    race     INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    game     INTEGER NOT NULL,  -- the latest attempt
    attempts INTEGER NOT NULL,
    moves    INTEGER NOT NULL,  -- of the attempts that have ended
    place    INTEGER,
    PRIMARY KEY (race, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
    player   INTEGER PRIMARY KEY,
    class    INTEGER NOT NULL,
    latest   TEXT NOT NULL,  -- what its author plays
    approved TEXT            -- what the class plays
) STRICT;
