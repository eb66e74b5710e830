"""Policy files: a gate in front of MCP servers and HTTP services, with no code.

Modules:

| Module        | Holds                                                                                     |
|---------------|-------------------------------------------------------------------------------------------|
| `sections`    | the file's shape                                                                          |
| `reader`      | reading it, with the `${VARIABLES}` of its `environment`                                  |
| `server`      | what a policy needs of a server. `integrations.mcp` and `.http` each have one kind        |
| `listing`     | which of a server's tools the policy has accepted                                         |
| `route`       | a tool's calls on their way there and back: `set`, headers, `declined` and `returns`      |
| `hooks`       | a write's `before`, `lookup`, `verify` and `compensate`, which call other tools           |
| `pages`       | an answer to a hook that comes in pages, read as one list                                 |
| `scope`       | a tool's `expressions`, and the names that they may use                                   |
| `declaration` | all of that as the gate's tools                                                           |
| `proxy`       | the gate                                                                                  |
| `starter`     | the policy that `callgate init` writes, also from the files of MCP `hosts`                |
| `pins`        | accepting a definition that has changed                                                   |
"""

from .proxy import load_gate

__all__ = ["load_gate"]
