import Database

extension Migration {
    /// Adds the leaderboard's sums for each author, over their published reports with more votes up than down. Triggers
    /// keep them current. None follows an insert, because a new report has no votes, and an archive has its own sums.
    static let authorVotes = Migration(
        18,
        sqlite: """
            CREATE TABLE author_votes (
                project_key INTEGER NOT NULL,
                author_id TEXT NOT NULL,
                net_votes INTEGER NOT NULL,
                post_count INTEGER NOT NULL,
                released_votes INTEGER NOT NULL,
                released_posts INTEGER NOT NULL,
                PRIMARY KEY (project_key, author_id)
            ) STRICT, WITHOUT ROWID;
            CREATE INDEX author_votes_by_all ON author_votes (project_key, net_votes);
            CREATE INDEX author_votes_by_released ON author_votes (project_key, released_votes);
            INSERT INTO author_votes
                SELECT project_key, author_id, SUM(up_votes - down_votes), COUNT(*),
                    SUM((up_votes - down_votes) * (1 - awaits_release)), SUM(1 - awaits_release)
                FROM reports WHERE author_id IS NOT NULL AND up_votes > down_votes AND deleted_at IS NULL
                    AND withheld IS NULL AND kind = 0
                GROUP BY project_key, author_id;
            CREATE TRIGGER old_votes_updated AFTER UPDATE OF author_id, up_votes, down_votes, deleted_at, withheld, kind, awaits_release
                ON reports WHEN OLD.author_id IS NOT NULL AND OLD.up_votes > OLD.down_votes AND OLD.deleted_at IS NULL
                    AND OLD.withheld IS NULL AND OLD.kind = 0
            BEGIN
                UPDATE author_votes SET net_votes = net_votes - (OLD.up_votes - OLD.down_votes), post_count = post_count - 1,
                    released_votes = released_votes - (OLD.up_votes - OLD.down_votes) * (1 - OLD.awaits_release),
                    released_posts = released_posts - (1 - OLD.awaits_release)
                WHERE project_key = OLD.project_key AND author_id = OLD.author_id;
                DELETE FROM author_votes WHERE project_key = OLD.project_key AND author_id = OLD.author_id AND post_count = 0;
            END;
            CREATE TRIGGER old_votes_deleted AFTER DELETE
                ON reports WHEN OLD.author_id IS NOT NULL AND OLD.up_votes > OLD.down_votes AND OLD.deleted_at IS NULL
                    AND OLD.withheld IS NULL AND OLD.kind = 0
            BEGIN
                UPDATE author_votes SET net_votes = net_votes - (OLD.up_votes - OLD.down_votes), post_count = post_count - 1,
                    released_votes = released_votes - (OLD.up_votes - OLD.down_votes) * (1 - OLD.awaits_release),
                    released_posts = released_posts - (1 - OLD.awaits_release)
                WHERE project_key = OLD.project_key AND author_id = OLD.author_id;
                DELETE FROM author_votes WHERE project_key = OLD.project_key AND author_id = OLD.author_id AND post_count = 0;
            END;
            CREATE TRIGGER new_votes_updated AFTER UPDATE OF author_id, up_votes, down_votes, deleted_at, withheld, kind, awaits_release
                ON reports WHEN NEW.author_id IS NOT NULL AND NEW.up_votes > NEW.down_votes AND NEW.deleted_at IS NULL
                    AND NEW.withheld IS NULL AND NEW.kind = 0
            BEGIN
                INSERT INTO author_votes VALUES (NEW.project_key, NEW.author_id, NEW.up_votes - NEW.down_votes, 1,
                    (NEW.up_votes - NEW.down_votes) * (1 - NEW.awaits_release), 1 - NEW.awaits_release)
                ON CONFLICT (project_key, author_id) DO UPDATE SET net_votes = author_votes.net_votes + excluded.net_votes,
                    post_count = author_votes.post_count + 1, released_votes = author_votes.released_votes + excluded.released_votes,
                    released_posts = author_votes.released_posts + excluded.released_posts;
            END;
            """,
        postgres: """
            CREATE TABLE author_votes (
                project_key BIGINT NOT NULL,
                author_id TEXT COLLATE "C" NOT NULL,
                net_votes BIGINT NOT NULL,
                post_count BIGINT NOT NULL,
                released_votes BIGINT NOT NULL,
                released_posts BIGINT NOT NULL,
                PRIMARY KEY (project_key, author_id)
            );
            CREATE INDEX author_votes_by_all ON author_votes (project_key, net_votes);
            CREATE INDEX author_votes_by_released ON author_votes (project_key, released_votes);
            INSERT INTO author_votes
                SELECT project_key, author_id, SUM(up_votes - down_votes), COUNT(*),
                    SUM((up_votes - down_votes) * (1 - awaits_release)), SUM(1 - awaits_release)
                FROM reports WHERE author_id IS NOT NULL AND up_votes > down_votes AND deleted_at IS NULL
                    AND withheld IS NULL AND kind = 0
                GROUP BY project_key, author_id;
            CREATE FUNCTION subtract_old_votes() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                UPDATE author_votes SET net_votes = net_votes - (OLD.up_votes - OLD.down_votes), post_count = post_count - 1,
                    released_votes = released_votes - (OLD.up_votes - OLD.down_votes) * (1 - OLD.awaits_release),
                    released_posts = released_posts - (1 - OLD.awaits_release)
                WHERE project_key = OLD.project_key AND author_id = OLD.author_id;
                DELETE FROM author_votes WHERE project_key = OLD.project_key AND author_id = OLD.author_id AND post_count = 0;
                RETURN NULL;
            END $$;
            CREATE FUNCTION add_new_votes() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                INSERT INTO author_votes VALUES (NEW.project_key, NEW.author_id, NEW.up_votes - NEW.down_votes, 1,
                    (NEW.up_votes - NEW.down_votes) * (1 - NEW.awaits_release), 1 - NEW.awaits_release)
                ON CONFLICT (project_key, author_id) DO UPDATE SET net_votes = author_votes.net_votes + excluded.net_votes,
                    post_count = author_votes.post_count + 1, released_votes = author_votes.released_votes + excluded.released_votes,
                    released_posts = author_votes.released_posts + excluded.released_posts;
                RETURN NULL;
            END $$;
            CREATE TRIGGER old_votes_changed AFTER DELETE OR UPDATE OF author_id, up_votes, down_votes, deleted_at, withheld, kind, awaits_release
                ON reports FOR EACH ROW WHEN (OLD.author_id IS NOT NULL AND OLD.up_votes > OLD.down_votes AND OLD.deleted_at IS NULL
                    AND OLD.withheld IS NULL AND OLD.kind = 0)
                EXECUTE FUNCTION subtract_old_votes();
            CREATE TRIGGER new_votes_changed AFTER UPDATE OF author_id, up_votes, down_votes, deleted_at, withheld, kind, awaits_release
                ON reports FOR EACH ROW WHEN (NEW.author_id IS NOT NULL AND NEW.up_votes > NEW.down_votes AND NEW.deleted_at IS NULL
                    AND NEW.withheld IS NULL AND NEW.kind = 0)
                EXECUTE FUNCTION add_new_votes();
            """)
}
