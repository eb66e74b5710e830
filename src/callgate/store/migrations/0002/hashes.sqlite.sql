-- Hashes become bytes, which take half the room of their hex digits. A TEXT column keeps them as given.
UPDATE callgate_executions SET key = unhex(key), intent = unhex(intent), terms = unhex(terms),
    resource = unhex(resource), downstream_key = unhex(downstream_key);
UPDATE callgate_revisions SET id = unhex(id);
