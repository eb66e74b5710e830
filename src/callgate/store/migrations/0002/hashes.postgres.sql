-- Hashes become bytes, which take half the room of their hex digits.
ALTER TABLE callgate_executions
    ALTER key TYPE BYTEA USING decode(key, 'hex'),
    ALTER intent TYPE BYTEA USING decode(intent, 'hex'),
    ALTER terms TYPE BYTEA USING decode(terms, 'hex'),
    ALTER resource TYPE BYTEA USING decode(resource, 'hex'),
    ALTER downstream_key TYPE BYTEA USING decode(downstream_key, 'hex');
ALTER TABLE callgate_revisions ALTER id TYPE BYTEA USING decode(id, 'hex');
