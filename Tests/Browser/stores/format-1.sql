-- What the first release stored, without its secrets. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE account_links (
    secret_hash TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    user_id TEXT REFERENCES users,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    last_used_at INTEGER
) STRICT;
CREATE TABLE devices (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    project_key INTEGER NOT NULL REFERENCES projects,
    user_id TEXT NOT NULL REFERENCES users,
    name TEXT NOT NULL,
    public_key TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    enrolled_at INTEGER NOT NULL,
    revoked_at INTEGER,
    UNIQUE (project_key, fingerprint)
) STRICT;
CREATE TABLE events (
    key INTEGER PRIMARY KEY,
    project_key INTEGER NOT NULL REFERENCES projects,
    action TEXT NOT NULL,
    occurred_at INTEGER NOT NULL,
    actor_id TEXT,
    report_id TEXT,
    member_id TEXT,
    details TEXT NOT NULL
) STRICT;
INSERT INTO "events" VALUES(1,1,'project.created',1798196069656,'a4b8674f-3a91-42e4-86a2-d72dad93a239',NULL,NULL,'[]');
INSERT INTO "events" VALUES(2,2,'project.created',1798196069660,'a4b8674f-3a91-42e4-86a2-d72dad93a239',NULL,NULL,'[]');
INSERT INTO "events" VALUES(3,3,'project.created',1798196069663,'a4b8674f-3a91-42e4-86a2-d72dad93a239',NULL,NULL,'[]');
INSERT INTO "events" VALUES(4,1,'project.edited',1798196069666,'a4b8674f-3a91-42e4-86a2-d72dad93a239',NULL,NULL,'["required_fields"]');
INSERT INTO "events" VALUES(5,1,'report.created',1798196069746,'a4b8674f-3a91-42e4-86a2-d72dad93a239','00000000-0000-4000-8000-000000000001',NULL,'[]');
CREATE TABLE invitations (
    id TEXT PRIMARY KEY,
    project_key INTEGER NOT NULL REFERENCES projects,
    role TEXT NOT NULL,
    secret_hash TEXT NOT NULL UNIQUE,
    uses_left INTEGER NOT NULL,
    created_by TEXT NOT NULL REFERENCES users,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE TABLE jobs (
    key INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    run_at INTEGER,
    last_error TEXT
) STRICT;
CREATE TABLE members (
    project_key INTEGER NOT NULL REFERENCES projects,
    user_id TEXT NOT NULL REFERENCES users,
    role TEXT NOT NULL,
    PRIMARY KEY (project_key, user_id)
) STRICT;
INSERT INTO "members" VALUES(1,'a4b8674f-3a91-42e4-86a2-d72dad93a239','owner');
INSERT INTO "members" VALUES(2,'a4b8674f-3a91-42e4-86a2-d72dad93a239','owner');
INSERT INTO "members" VALUES(3,'a4b8674f-3a91-42e4-86a2-d72dad93a239','owner');
CREATE TABLE originals (
    sha256 TEXT PRIMARY KEY,
    format TEXT NOT NULL,
    byte_count INTEGER NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    render_failure TEXT
) STRICT;
INSERT INTO "originals" VALUES('1065ba3c53df2ba4ba23b6bef88b9f1604574e59df53593bc91093c3972890e8','jpeg',677,64,48,NULL);
CREATE TABLE photos (
    id TEXT PRIMARY KEY,
    report_key INTEGER NOT NULL REFERENCES reports,
    ordinal INTEGER NOT NULL,
    sha256 TEXT NOT NULL REFERENCES originals,
    file_name TEXT,
    upload_id TEXT,
    capture_record TEXT NOT NULL,
    signature_status TEXT NOT NULL,
    signed_record TEXT,
    signature TEXT,
    public_key TEXT,
    device_id TEXT REFERENCES devices (id),
    UNIQUE (report_key, ordinal)
) STRICT;
INSERT INTO "photos" VALUES('b3e94bdb-aca1-49f1-bec2-27f9e9bec1c9',1,0,'1065ba3c53df2ba4ba23b6bef88b9f1604574e59df53593bc91093c3972890e8','photo.jpg',NULL,'{"accuracy_m":null,"altitude":null,"altitude_datum":null,"author_id":"a4b8674f-3a91-42e4-86a2-d72dad93a239","broken_rules":null,"camera_make":null,"camera_model":null,"clock_error_s":null,"device_time":null,"fix":null,"gps_time":null,"heading":null,"heading_reference":null,"latitude":null,"longitude":null,"method":null,"position_source":null,"project_id":"7ac88df0-411c-49db-a0fe-041f6b15f99f","sample_count":null,"taken_local":null,"tilt":null,"time_source":null,"utc_offset":null,"utc_offset_source":null,"version":1,"was_still":null}','unsigned',NULL,NULL,NULL,NULL);
CREATE TABLE projects (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    slug TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    is_public INTEGER NOT NULL,
    time_zone TEXT NOT NULL,
    settings TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "projects" VALUES(1,'7ac88df0-411c-49db-a0fe-041f6b15f99f','works','works','',0,'UTC','{"capture":{"accuracy_m":100,"allows_manual_position":true,"is_strict":false,"requires_stillness":false,"sample_count":null},"required_fields":["job_number","Lot é","job_number"],"requires_title":false,"statuses":["submitted","approved","rejected"]}',1798196069656);
INSERT INTO "projects" VALUES(2,'c84adef9-a659-4c1d-8a3e-395aed107647','fields','fields','',0,'UTC','{"capture":{"accuracy_m":10,"allows_manual_position":false,"is_strict":true,"requires_stillness":false,"sample_count":null},"required_fields":[],"requires_title":false,"statuses":["submitted","accepted","declined"]}',1798196069660);
INSERT INTO "projects" VALUES(3,'fd85e434-4dae-4722-a39b-17edd05805f9','streets','streets','',1,'UTC','{"capture":{"accuracy_m":100,"allows_manual_position":true,"is_strict":false,"requires_stillness":false,"sample_count":null},"required_fields":[],"requires_title":false,"statuses":["open","scheduled","cleaned","duplicate","rejected"]}',1798196069663);
CREATE TABLE rate_limits (
    subject TEXT PRIMARY KEY,
    attempts INTEGER NOT NULL,
    resets_at INTEGER NOT NULL
) STRICT;
CREATE TABLE reports (
    key INTEGER PRIMARY KEY,
    project_key INTEGER NOT NULL REFERENCES projects,
    id TEXT NOT NULL,
    author_id TEXT REFERENCES users,
    submission_digest TEXT NOT NULL,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    status TEXT NOT NULL,
    fields TEXT NOT NULL,
    search_text TEXT NOT NULL,
    latitude REAL,
    longitude REAL,
    position_source TEXT,
    cell INTEGER,
    town TEXT,
    town_country TEXT,
    town_distance INTEGER,
    taken_local TEXT,
    utc_offset TEXT,
    utc_offset_source TEXT,
    local_date TEXT NOT NULL,
    version INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    deleted_at INTEGER,
    deleted_by TEXT REFERENCES users,
    UNIQUE (project_key, id)
) STRICT;
INSERT INTO "reports" VALUES(1,1,'00000000-0000-4000-8000-000000000001','a4b8674f-3a91-42e4-86a2-d72dad93a239','c588f705ef8b5610925b883913ba71a1e9797d284d16f88241afea45283ccb4b','Béton 中','Poured
and cured','submitted','{"Lot é":7,"category":"own word","done":true,"job_number":"J-4711b","tags":["a","b"]}','beton 中
poured
and cured
amsterdam
j-4711b
own word
yes
7
a, b',52.375,4.875,'manual',3950356223611899,'Amsterdam','NL',1003,NULL,NULL,NULL,'2026-12-25',1,1798196069746,1798196069746,NULL,NULL);
CREATE TABLE upload_segments (
    upload_id TEXT NOT NULL REFERENCES uploads ON DELETE CASCADE,
    start INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    PRIMARY KEY (upload_id, start)
) STRICT;
CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users,
    byte_count INTEGER NOT NULL,
    received INTEGER NOT NULL,
    metadata TEXT,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE TABLE users (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    email TEXT,
    email_key TEXT UNIQUE,
    password_hash TEXT,
    is_admin INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO "users" VALUES('a4b8674f-3a91-42e4-86a2-d72dad93a239','owner','owner',NULL,NULL,NULL,0,1798196069555);
CREATE INDEX credentials_by_user ON credentials (user_id);
CREATE INDEX members_by_user ON members (user_id);
CREATE INDEX reports_by_time ON reports (project_key, created_at, key);
CREATE INDEX reports_by_cell ON reports (project_key, cell);
CREATE INDEX reports_by_author ON reports (project_key, author_id, created_at, key);
CREATE INDEX reports_in_bin ON reports (project_key, created_at, key) WHERE deleted_at IS NOT NULL;
CREATE INDEX photos_by_original ON photos (sha256);
CREATE INDEX uploads_by_user ON uploads (user_id);
CREATE INDEX jobs_by_time ON jobs (run_at);
CREATE INDEX events_by_project ON events (project_key, key);
CREATE INDEX events_by_report ON events (project_key, report_id, key);
COMMIT;
PRAGMA user_version = 1;
