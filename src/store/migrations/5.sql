-- Version 5: named classes, several of them open at once, class lists, merged players,
-- attendance and running time. A stored dungeon may now name its starting floor, and end in its author's words.

ALTER TABLE classes ADD COLUMN name TEXT;
ALTER TABLE classes ADD COLUMN list_only INTEGER NOT NULL DEFAULT 0;

-- Set once the host has given the real name, which its player can then no longer change.
ALTER TABLE names ADD COLUMN is_fixed INTEGER NOT NULL DEFAULT 0;

-- When the latest version came in, or 0 if that was before this version.
ALTER TABLE submissions ADD COLUMN submitted INTEGER NOT NULL DEFAULT 0;

-- The class list. The code on a student's slip cannot be read without the host key.
CREATE TABLE enrolments (
    player      INTEGER PRIMARY KEY,
    class       INTEGER NOT NULL,
    listed_as   TEXT NOT NULL,  -- outlives a rename, so that the same list adds nobody twice
    sealed_code BLOB NOT NULL,
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT;

-- Codes that still lead to a player who has been given a slip, or merged with another.
CREATE TABLE earlier_codes (
    code_hash BLOB PRIMARY KEY,
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX earlier_codes_by_player ON earlier_codes (player);

CREATE TABLE attendance (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    TEXT NOT NULL,  -- such as 2027-01-31, by the server's calendar
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

-- Of earlier days, only the games tell.
INSERT INTO attendance
SELECT player, date(started / 1000, 'unixepoch', 'localtime') AS day FROM games WHERE day NOT NULL
UNION
SELECT player, date(touched / 1000, 'unixepoch', 'localtime') AS day FROM games
WHERE day NOT NULL AND outcome IN ('won', 'lost');

-- What the clock said after so long of the server's own running, over all its starts. A wrong
-- clock cannot change the first, so it is what makes a game abandoned.
CREATE TABLE running_time (
    ran   INTEGER NOT NULL,
    clock INTEGER NOT NULL
) STRICT;

-- With the class in front, SQLite would search these for each player that is deleted, and so go
-- through the scores of the whole class every time.
DROP INDEX most_wins;
DROP INDEX fewest_moves;
CREATE INDEX most_wins ON win_counts (kind, class, wins DESC, played);
CREATE INDEX fewest_moves ON shortest_wins (dungeon, class, moves, achieved);
