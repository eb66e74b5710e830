-- The numbered places of a rate, a concurrency limit or a lock. A free one has a `held_until` that has passed.
CREATE TABLE callgate_places (
    name {name} NOT NULL,
    number BIGINT NOT NULL,
    holder {name} NOT NULL,
    held_until DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (name, number)
) {clustered};
CREATE INDEX callgate_places_free ON callgate_places (name, held_until);

-- One row for each system, or tool without a system, that has ever failed.
CREATE TABLE callgate_breakers (
    name {name} PRIMARY KEY,
    revision BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    open_until DOUBLE PRECISION
) {clustered};
