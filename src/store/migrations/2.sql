-- Version 2: foreign keys, ids that are never reused, names in a table of their own, frozen race
-- results, submissions that outlive a rejection, parties and points.
--
-- Times are milliseconds since 1970. Seeds are 64 bits, stored as signed. Every foreign key has
-- an index to follow, so that erasing a class never scans a table.

ALTER TABLE players RENAME TO old_players;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE win_counts RENAME TO old_win_counts;
ALTER TABLE shortest_wins RENAME TO old_shortest_wins;
ALTER TABLE races RENAME TO old_races;
ALTER TABLE racers RENAME TO old_racers;
ALTER TABLE submissions RENAME TO old_submissions;

-- Set from the first step of an erase until its last, which deletes the row.
ALTER TABLE classes ADD COLUMN is_erasing INTEGER NOT NULL DEFAULT 0;

CREATE TABLE players (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,  -- also spells the generated name
    class     INTEGER NOT NULL REFERENCES classes,
    code_hash BLOB UNIQUE,                        -- NULL once kicked
    silenced  INTEGER NOT NULL,                   -- muted by the host
    settings  TEXT NOT NULL,                      -- JSON
    game      INTEGER,                            -- the game on screen,
    watching  INTEGER REFERENCES players ON DELETE SET NULL,  -- or who is watched, or the lobby
    played    INTEGER NOT NULL DEFAULT 0,
    wins      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (class, id),
    FOREIGN KEY (id, game) REFERENCES games (player, id)
) STRICT;

-- Small enough to be written afresh when a class is erased, which leaves no trace of a name.
CREATE TABLE names (
    player    INTEGER PRIMARY KEY,
    class     INTEGER NOT NULL,
    name      TEXT,
    name_key  TEXT,
    real_name TEXT,
    UNIQUE (class, name_key),
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT;

CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player     INTEGER NOT NULL REFERENCES players,
    kind       TEXT NOT NULL,
    rules      INTEGER NOT NULL,
    board_seed INTEGER NOT NULL,
    dice_seed  INTEGER NOT NULL,
    dungeon    TEXT,                      -- the level, in its game's stored form
    pick       TEXT NOT NULL,             -- what followed the game's name when it was picked
    ranked     INTEGER NOT NULL,
    race       INTEGER REFERENCES races ON DELETE SET NULL,
    moves      TEXT NOT NULL DEFAULT '',  -- a letter a move; an unfinished game's go on in the journal
    outcome    TEXT,                      -- won, lost or resigned; NULL while unfinished
    started    INTEGER NOT NULL,
    touched    INTEGER NOT NULL,
    party      INTEGER,                   -- for a member's part in a party's game; outlives the party
    place      INTEGER,                   -- in that game, if it had a winner
    UNIQUE (player, id)
) STRICT;

CREATE TABLE win_counts (
    player INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    class  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    played INTEGER NOT NULL,
    given_up INTEGER NOT NULL,  -- among those played
    PRIMARY KEY (player, kind),
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE shortest_wins (
    player   INTEGER NOT NULL,
    dungeon  TEXT NOT NULL,  -- with its rooms, so a changed dungeon starts a new table
    class    INTEGER NOT NULL,
    moves    INTEGER NOT NULL,
    achieved INTEGER NOT NULL,
    PRIMARY KEY (player, dungeon),
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE races (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    class      INTEGER NOT NULL REFERENCES classes,
    kind       TEXT NOT NULL,
    rules      INTEGER NOT NULL,
    board_seed INTEGER NOT NULL,
    dice_seed  INTEGER NOT NULL,
    dungeon    TEXT,
    starter    INTEGER REFERENCES players ON DELETE SET NULL,  -- NULL for the host
    started    INTEGER NOT NULL,
    is_ended   INTEGER NOT NULL DEFAULT 0,
    is_frozen  INTEGER NOT NULL DEFAULT 0  -- apart from is_ended only for a race of version 1
) STRICT;

CREATE TABLE racers (
    race     INTEGER NOT NULL REFERENCES races ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game     INTEGER,           -- the latest attempt, until the results are frozen
    attempts INTEGER NOT NULL,
    moves    INTEGER NOT NULL,  -- without those of an unfinished `game`
    place    INTEGER,
    progress TEXT,              -- JSON; `game` has the later word
    fallen   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (race, player),
    FOREIGN KEY (player, game) REFERENCES games (player, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
    player    INTEGER PRIMARY KEY,
    class     INTEGER NOT NULL,
    latest    TEXT NOT NULL,  -- what its author plays
    approved  TEXT,           -- what the class plays
    reviewed  TEXT,           -- what the host last looked at
    rejection TEXT,           -- the host's reason, which may be empty; NULL unless rejected
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT;

-- A party's latest game. It is deleted when its last member leaves.
CREATE TABLE parties (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    class      INTEGER NOT NULL REFERENCES classes,
    kind       TEXT NOT NULL,
    pick       TEXT NOT NULL,
    rules      INTEGER,       -- NULL, like the seeds, while the party waits for a game
    board_seed INTEGER,
    dice_seed  INTEGER,
    dungeon    TEXT,
    moves      TEXT NOT NULL  -- each begins with its member's number, as in '1+2+1r2wa'
) STRICT;

CREATE TABLE party_members (
    player    INTEGER PRIMARY KEY REFERENCES players,
    party     INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    member    INTEGER NOT NULL,  -- from 0
    is_opener INTEGER NOT NULL,
    game      INTEGER,           -- their part in the latest game
    UNIQUE (party, member),
    FOREIGN KEY (player, game) REFERENCES games (player, id)
) STRICT;

-- For places in races and in parties.
CREATE TABLE points (
    player INTEGER PRIMARY KEY,
    class  INTEGER NOT NULL,
    points INTEGER NOT NULL,
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT;

CREATE TABLE ignores (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, ignored)
) STRICT, WITHOUT ROWID;

-- Version 1 could store a student who joined just as the class changed in the wrong class, in
-- an erased one, or not at all. Each goes to the class that their results were counted in.
CREATE TEMP TABLE homes (player INTEGER PRIMARY KEY, class INTEGER);
INSERT INTO homes
SELECT player, max(CASE WHEN class IN (SELECT id FROM classes) THEN class END) FROM (
    SELECT id AS player, NULL AS class FROM old_players
    UNION ALL SELECT player, class FROM old_win_counts
    UNION ALL SELECT player, class FROM old_shortest_wins
    UNION ALL SELECT player, class FROM old_submissions
    UNION ALL SELECT player, class FROM old_racers LEFT JOIN old_races ON id = race
    UNION ALL SELECT DISTINCT player, NULL FROM old_games
) GROUP BY player;
-- Without results: their own class, the one that followed it, or the newest at their first game.
UPDATE homes SET class = coalesce(
    (SELECT min(id) FROM classes WHERE id >= (SELECT class FROM old_players WHERE id = player)),
    (SELECT max(id) FROM classes
        WHERE started <= (SELECT min(started) FROM old_games g WHERE g.player = homes.player)),
    (SELECT id FROM classes ORDER BY is_open DESC, id DESC)
) WHERE class IS NULL;

UPDATE sqlite_sequence SET name = 'races' WHERE name = 'old_races';
INSERT INTO races
SELECT id, class, kind, rules, board_seed, dice_seed, dungeon,
       (SELECT player FROM homes WHERE player = starter), started,
       -- A replaced race was never marked, and one whose starter is unknown must not become the host's.
       is_ended OR id NOT IN (SELECT max(id) FROM old_races GROUP BY class)
           OR coalesce(starter NOT IN (SELECT player FROM homes), 0),
       0
FROM old_races WHERE class IN (SELECT id FROM classes);

INSERT INTO games
SELECT id, player, kind, rules, board_seed, dice_seed, dungeon, pick, ranked,
       (SELECT id FROM races WHERE id = race), moves, outcome, started, touched, NULL, NULL
FROM old_games;

-- A player who was never stored gets a hash that no code has, until the host's `recode`.
INSERT INTO players
SELECT h.player, h.class, CASE WHEN p.id IS NULL THEN randomblob(32) ELSE code_hash END,
       coalesce(silenced, 0), coalesce(settings, '{}'),
       (SELECT id FROM games WHERE id = p.game AND player = h.player),
       (SELECT player FROM homes WHERE player = watching AND class = h.class),
       coalesce(played, (SELECT count(outcome) FROM games WHERE player = h.player)),
       coalesce(wins, (SELECT count(*) FROM games WHERE player = h.player AND outcome = 'won'))
FROM homes h LEFT JOIN old_players p ON p.id = h.player;

-- A player who changes class keeps their name, but does not take it from someone who has it there.
INSERT INTO names
SELECT id, h.class, name, CASE WHEN h.class = p.class THEN name_key END, real_name
FROM old_players p JOIN homes h ON player = id WHERE coalesce(name, real_name) IS NOT NULL;
UPDATE OR IGNORE names SET name_key = (SELECT name_key FROM old_players WHERE id = player)
WHERE name IS NOT NULL AND name_key IS NULL;

INSERT INTO win_counts
SELECT player, kind, h.class, wins, played,
       (SELECT count(*) FROM games g
        WHERE g.player = w.player AND g.kind = w.kind AND ranked AND outcome = 'resigned')
FROM old_win_counts w JOIN homes h USING (player);
INSERT INTO shortest_wins
SELECT player, dungeon, h.class, moves, achieved FROM old_shortest_wins JOIN homes h USING (player);
INSERT INTO submissions (player, class, latest, approved)
SELECT player, h.class, latest, approved FROM old_submissions JOIN homes h USING (player);
INSERT INTO racers (race, player, game, attempts, moves, place)
SELECT race, player, (SELECT id FROM games WHERE id = r.game AND player = r.player),
       attempts, moves, place
FROM old_racers r WHERE race IN (SELECT id FROM races);

DROP TABLE homes;
DROP TABLE old_players;
DROP TABLE old_games;
DROP TABLE old_win_counts;
DROP TABLE old_shortest_wins;
DROP TABLE old_races;
DROP TABLE old_racers;
DROP TABLE old_submissions;
-- It held the sums of win_counts.
DROP TABLE class_totals;

CREATE INDEX watchers ON players (watching) WHERE watching IS NOT NULL;
CREATE INDEX unfinished_games ON games (player, started) WHERE outcome IS NULL;
CREATE INDEX attempts ON games (race) WHERE race IS NOT NULL;
CREATE INDEX most_wins ON win_counts (class, kind, wins DESC, played);
CREATE INDEX fewest_moves ON shortest_wins (class, dungeon, moves, achieved);
CREATE INDEX races_by_class ON races (class);
CREATE INDEX races_by_starter ON races (starter) WHERE starter IS NOT NULL;
CREATE INDEX racers_by_player ON racers (player, game);
CREATE INDEX parties_by_class ON parties (class);
CREATE INDEX most_points ON points (class, points DESC);
CREATE INDEX ignorers ON ignores (ignored);

CREATE VIEW people AS
SELECT id AS player, p.class, code_hash, code_hash IS NULL AS kicked, name, real_name, silenced,
       settings, game, watching, played, wins
FROM players p LEFT JOIN names ON player = id;
