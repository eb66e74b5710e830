"""Plain HTTP services as a policy file's servers. Its modules need the `http` extra.

- Bodies are sent as JSON, a form, multipart or plain text, and parameters in their `style` or `collectionFormat`.
  Numbers keep every digit, and a `/` or `?` in a path value is escaped.
- A value that wouldn't stay in its place is INVALID_ARGUMENTS, before anyone is asked to approve it: an empty path
  value, `.` or `..` as a step of one, a line break in a header, or a list's item that holds the list's delimiter.
- With no document, the arguments that `path` names go there, as in `/orders/{id}?dry_run={test}`. The others are a JSON
  body, or the query of a GET, HEAD or DELETE.
- The model hears the service's reason for a refusal, in at most 1,000 characters, without stack traces or credentials.
- A document is JSON or YAML of at most 32 MB. One at a URL is fetched by every command, so keep a copy if the gate must
  start while the service is down. It gets the server's credentials only if it lies at the origin of `url` or, with no
  `url`, asks for them.

Modules:

document     reading an OpenAPI or Swagger document, and following its references
schemas      its schemas as the JSON Schema of what a request may hold
openapi      its operations
parameters   an operation's path and parameters
bodies       an operation's body
operation    one operation, whoever described it: its arguments, and where each goes
request      a call's arguments as the bytes that are sent
service      sending them, and what the answer proves
suggestions  what `callgate init` proposes for an operation
"""
