-- Version 3: SSH keys, and what names look like.

-- The program supplies name_shape(). Names that were stored alike both stay, so it is not unique.
ALTER TABLE names ADD COLUMN shape TEXT;
UPDATE names SET shape = name_shape(name) WHERE name IS NOT NULL;
CREATE INDEX names_by_shape ON names (class, shape);

-- A key keeps its player's resume code, which cannot be read without the public key.
CREATE TABLE ssh_keys (
    id          INTEGER PRIMARY KEY,
    hash        BLOB NOT NULL UNIQUE,  -- of the key and the class
    class       INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    sealed_code BLOB NOT NULL,
    FOREIGN KEY (class, player) REFERENCES players (class, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX ssh_keys_by_player ON ssh_keys (player, class);
