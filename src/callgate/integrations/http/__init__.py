"""Plain HTTP services as a policy file's servers. Its modules need the `http` extra.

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
