-- Version 4: what stays on the pages.

ALTER TABLE classes ADD COLUMN announcement TEXT;
-- What the checker warned of in the latest version, one to a line.
ALTER TABLE submissions ADD COLUMN warnings TEXT NOT NULL DEFAULT '';
