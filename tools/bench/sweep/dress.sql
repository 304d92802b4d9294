-- Turns imported reports into a project that has been in use for a year. Everything grows with the reports.
--
-- The import is in random order of time and place, so a remainder of the key picks a fair sample. `given` has one row,
-- and `made_id(table, number)` makes an id. Counts and indexes are left for `trigpoint check` to rebuild.

-- People. One in three reports with no account, and a few are members.
CREATE TEMP TABLE people (number INTEGER PRIMARY KEY, id TEXT);
INSERT INTO people SELECT key - 1, made_id('users', key) FROM reports, given WHERE key <= crowd;
INSERT INTO users (id, name, name_key, is_admin, created_at, is_guest, is_anonymous)
SELECT id, 'person' || number, 'person' || number, 0, now - 366 * day, number % 3 = 0, number % 3 = 0
FROM people, given;
INSERT INTO members (project_key, user_id, role)
SELECT project, id, 'contributor' FROM people, given WHERE number % 6 = 1;
INSERT INTO participants (project_key, user_id, state)
SELECT project, id, IIF(number % 12 = 2, 'blocked', 'joined') FROM people, given WHERE number % 6 <> 1;
INSERT INTO devices (id, project_key, user_id, name, public_key, fingerprint, enrolled_at)
SELECT made_id('devices', number), project, id, 'Phone', 'AAAA', printf('%064x', number), now - day FROM people, given;

-- Places and parcels, each at a report.
INSERT INTO places (key, project_key, id, name, name_key, address, address_key, latitude, longitude, is_official)
SELECT key + 1, project, made_id('places', key), 'Park ' || key, 'park ' || key, '', '', latitude, longitude, 1
FROM reports, given WHERE key <= crowd;
INSERT INTO areas (
    key, project_key, id, name, name_key, attribute_text, area_m2, corner_count, west, south, east, north, created_at,
    attributes, geometry)
SELECT key + 2, project, made_id('areas', key), 'Plot ' || key, 'plot ' || key, '', 10000, 4, w, s, e, n, now, '{}',
    json_object('type', 'MultiPolygon', 'coordinates', json_array(json_array(json_array(
        json_array(w, s), json_array(e, s), json_array(e, n), json_array(w, n), json_array(w, s)))))
FROM (SELECT key, longitude AS w, latitude AS s, longitude + 0.001 AS e, latitude + 0.001 AS n FROM reports), given
WHERE key <= crowd;

-- Tasks, of which one in four is a stop of a round. The contributor has a tenth of the older half.
INSERT INTO rounds (key, project_key, id, digest, name, created_at)
SELECT number + 1, project, made_id('rounds', number), printf('%064x', number), 'Round ' || number, now - day
FROM people, given WHERE number % 20 = 0;
INSERT INTO tasks (
    key, project_key, id, digest, name, instructions, assignee_id, area_key, latitude, longitude, min_photos, state,
    note, version, created_at, updated_at, round_key, stop, subject_key)
SELECT key, project, made_id('tasks', number), printf('%064x', number), 'Task ' || number, 'Show it.',
    IIF(number / 20 % 5 = 0 AND number <= crowd / 2, contributor, (SELECT id FROM people WHERE number = 1)),
    IIF(is_stop, NULL, key + 2), IIF(is_stop, latitude, NULL), IIF(is_stop, longitude, NULL), 0,
    CASE number % 3 WHEN 0 THEN 'new' WHEN 1 THEN 'open' ELSE 'withdrawn' END, '', 1, created_at, created_at,
    IIF(is_stop, number / 20 * 20 + 1, NULL), IIF(is_stop, number % 20 + 1, NULL), IIF(is_stop, key, NULL)
FROM (SELECT *, key - 1 AS number, (key - 1) % 20 < 5 AS is_stop FROM reports), given WHERE key <= crowd;
INSERT INTO task_steps (task_key, id, digest, step, text, actor_id, created_at)
SELECT key, id, digest, 'open', '', assignee_id, created_at FROM tasks WHERE state = 'open';
INSERT INTO paths (
    project_key, id, digest, author_id, name, started_at, ended_at, point_count, gap_count, length_m, area_m2,
    created_at, points)
SELECT project_key, made_id('paths', number), digest, IIF(number % 10 = 0, contributor, people.id), name, started_at,
    ended_at, point_count, gap_count, length_m, area_m2, created_at, points
FROM (SELECT * FROM paths) CROSS JOIN people, given;

-- The reports. The contributor and the participant each wrote one in a hundred, and a fifth stay without an author.
UPDATE reports SET
    author_id = CASE WHEN key % 101 = 0 THEN contributor WHEN key % 101 = 1 THEN participant
        WHEN key % 101 > 20 THEN (SELECT id FROM people WHERE number = reports.key % crowd) END,
    updated_at = COALESCE(cleaned_at, created_at),
    place_key = CASE WHEN key % 199 = 0 THEN 1 WHEN key % 7 = 0 THEN key / 7 % crowd + 2 END,
    licence = IIF(key % 11 = 0, 'CC-BY-4.0', NULL),
    up_votes = IIF(key % 101 BETWEEN 2 AND 20, up_votes, MIN(up_votes, 8)),
    comment_count = key % 5 = 0,
    awaits_release = key % 53 = 0,
    withheld = CASE key % 307 WHEN 0 THEN 'pending' WHEN 1 THEN 'flagged' WHEN 2 THEN 'removed' END,
    deleted_at = IIF(key % 97 = 0, now - day, NULL),
    deleted_by = IIF(key % 97 = 0, owner, NULL)
FROM given WHERE key <= size;
UPDATE reports SET
    latitude = NULL, longitude = NULL, position_source = NULL, cell = NULL, town = NULL, town_country = NULL,
    town_distance = NULL, public_latitude = NULL, public_longitude = NULL, public_cell = NULL, feed_cell = -1
FROM given WHERE key <= size AND key % 89 = 0;
INSERT INTO whereabouts (photo_id, project_key, author_id, taken_at)
SELECT photos.id, project, author_id, created_at FROM reports JOIN photos ON report_key = key, given
WHERE key <= size AND author_id = contributor;

-- What people did about the reports.
CREATE TEMP VIEW posts AS
SELECT reports.*, people.id AS reader FROM reports NOT INDEXED, given CROSS JOIN people ON number = key * 7 % crowd
WHERE key <= size;
INSERT INTO votes (report_key, user_id, value)
SELECT posts.key, IIF(posts.key % 103 = 0 AND value = 0, contributor, people.id), 1
FROM posts, given CROSS JOIN json_each('[0,1,2,3,4,5,6,7]') CROSS JOIN people ON number = (posts.key + value) % crowd
WHERE author_id IS NOT NULL AND value < up_votes;
INSERT INTO comments (report_key, id, author_id, text, withheld, is_cleared, created_at)
SELECT key, made_id('comments', key), IIF(key % 103 = 0, contributor, reader), 'Still there.',
    CASE key % 311 WHEN 0 THEN 'flagged' WHEN 1 THEN 'removed' END, 0, updated_at
FROM posts, given WHERE comment_count > 0;
INSERT INTO flags (report_key, comment_key, user_id, project_key, reason, counts, created_at, settled_at)
SELECT key, 0, reader, project_key, 'Not litter', 1, updated_at, IIF(withheld = 'removed', updated_at, NULL)
FROM posts WHERE withheld IN ('flagged', 'removed') OR key % 307 = 3;
INSERT INTO reviews (report_key, id, action, text, given_status, reviewer_id, created_at)
SELECT key, id, 'reject', 'Private land.', status, owner, updated_at FROM posts, given WHERE status = 'rejected';

INSERT INTO events (project_key, action, occurred_at, actor_id, report_id, details, report_status)
SELECT project_key, 'report.created', created_at, author_id, id, '[]', 'open' FROM posts WHERE author_id IS NOT NULL
UNION ALL
SELECT project_key, 'report.edited', cleaned_at, owner, id, '["status"]', status FROM posts, given
WHERE cleaned_at IS NOT NULL
UNION ALL
SELECT project_key, 'comment.added', comments.created_at, comments.author_id, reports.id, json_array(comments.id), status
FROM comments JOIN reports ON reports.key = report_key
ORDER BY 3;
INSERT INTO events (project_key, action, occurred_at, actor_id, task_id, details)
SELECT project_key, 'task.created', created_at, owner, id, '[]' FROM tasks, given;

-- Authors hear of comments, and the owner of tasks. The last three months' are unread, and old ones have expired.
INSERT INTO notifications (
    user_id, project_key, kind, action, actor_id, report_key, comment_key, task_key, created_at, read_at)
SELECT *, IIF(moment < (SELECT now - 90 * day FROM given), moment, NULL) FROM (
    SELECT reports.author_id, project_key, 'comment', 'comment.added', comments.author_id, report_key, comments.key,
        NULL, comments.created_at AS moment
    FROM comments JOIN reports ON reports.key = report_key WHERE reports.author_id IS NOT NULL
    UNION ALL
    SELECT owner, project_key, 'task', 'task.provided', assignee_id, NULL, NULL, key, created_at FROM tasks, given
) WHERE moment > (SELECT now - 170 * day FROM given) ORDER BY moment;

INSERT INTO feedback (project_key, author_id, text, created_at)
SELECT project, id, 'More bins, please.', now - day FROM people, given;
INSERT INTO mails (key, project_key, id, sender_id, subject, message, reports, created_at)
SELECT key, project, made_id('mails', key), IIF(key % 10 = 1, contributor, owner), 'Please collect', '', json_array(id),
    now
FROM reports, given WHERE key <= crowd;
INSERT INTO mail_recipients (id, mail_key, ordinal, address, state, attempts)
SELECT id, key, 0, 'depot@example.org', 'sent', 1 FROM mails;
INSERT INTO webhooks (id, project_key, url, events, secret, is_enabled, allows_private_address, origin, created_at)
SELECT made_id('webhooks', 1), project, 'https://hook.invalid/', '[]', 'secret', 0, 0, 'https://bench.invalid', now
FROM given;
INSERT INTO webhook_deliveries (id, webhook_id, action, report_id, created_at, status, state, attempts, body)
SELECT id, made_id('webhooks', 1), 'report.created', id, now, 200, 'sent', 1, '{}' FROM reports, given
WHERE key <= crowd;

-- The sample report has a voice note, whose bytes are those of its photo, and a link each from a mail and a webhook.
INSERT INTO voice_notes (report_key, sha256, media_type, duration_s, byte_count)
SELECT key, sha256, 'audio/webm', 1, byte_count
FROM given JOIN reports ON project_key = project AND reports.id = report JOIN photos ON report_key = key
    JOIN originals USING (sha256);
INSERT INTO shares (secret_hash, project_key, reports, sender_id, expires_at)
SELECT mailed_hash, project, json_array(report), contributor, now + 7 * day FROM given
UNION ALL
SELECT hooked_hash, project, json_array(report), NULL, now + 7 * day FROM given;
UPDATE mails SET share_hash = mailed_hash, reports = json_array(report) FROM given WHERE key = 1;

-- Jobs, with 400 reports each. The first is there already.
INSERT INTO site_jobs (key, project_key, id, number, number_key, sort_key, name, search_text, is_confirmed, is_automatic)
SELECT key, project, made_id('site_jobs', key), key, key, printf('%012d %d', key, key), 'House', key || ' house', 1, 0
FROM reports, given WHERE key BETWEEN 2 AND size / 1000;
UPDATE reports SET job_key = key / 5 % MAX(size / 1000, 1) + 1 FROM given WHERE key <= size AND key % 5 < 2;

-- Only a preset can switch reviews on, and the work list needs them.
UPDATE projects SET settings = json_set(settings, '$.review', json('{"approved":"cleaned","rejected":"rejected"}'))
FROM given WHERE key = project;

INSERT INTO follow_links (secret_hash, report_key, user_id, purpose)
SELECT followed_hash, key, author_id, 'page' FROM given JOIN reports ON project_key = project AND id = report;

-- The layer covers a corner of the ocean, so that its source is never asked for a tile that the sweep wants.
INSERT INTO map_layers (id, name, credit, service, address, template, matrices, min_zoom, max_zoom, bbox,
    is_overlay, is_imagery, may_store)
VALUES (made_id('map_layers', 1), 'Reef', 'Us', 'xyz', '', '', '{}', 0, 19, '-150,-41,-149,-40', 1, 0, 1);
INSERT INTO project_layers SELECT project, made_id('map_layers', 1), 0 FROM given;
