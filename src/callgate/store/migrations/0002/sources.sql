-- What a task has been shown and has heard: a row for each result or message. `task` and `id` are keyed hashes, and
-- `marks` is a short keyed hash of each of its values, end to end. `made` sorts by time.
CREATE TABLE callgate_sources (
    task {name} NOT NULL,
    id {name} NOT NULL,
    source TEXT NOT NULL,
    reply TEXT,
    made {name} NOT NULL,
    size INTEGER NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL,
    marks BYTEA NOT NULL,
    PRIMARY KEY (task, id)
);
CREATE INDEX callgate_sources_order ON callgate_sources (task, made, size, id);
