BEGIN IMMEDIATE;

-- The keys of an account's running games against linked members. NULL until the site was asked for them.
ALTER TABLE accounts ADD COLUMN running TEXT;

-- Format 1 took commands from servers that the bot wasn't in. With a row here, the next start finds the
-- bot absent, and their 30 days begin. What came with the command line's last import proves no such use.
WITH imported AS (SELECT club, max(id) AS entry FROM log WHERE action = 'import' AND actor IS NULL GROUP BY club)
INSERT OR IGNORE INTO memberships (club)
SELECT club FROM organisers
UNION SELECT club FROM drafts WHERE owner != 0
UNION SELECT club FROM log LEFT JOIN imported USING (club) WHERE actor IS NOT NULL AND id > coalesce(entry, 0)
UNION SELECT club FROM players WHERE club NOT IN (SELECT club FROM imported)
UNION SELECT club FROM name_claims WHERE club NOT IN (SELECT club FROM imported);

PRAGMA user_version = 4;
COMMIT;
