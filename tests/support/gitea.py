"""A real Gitea on loopback, which reaches nothing else."""

import os
import subprocess
from pathlib import Path

from tests.support.daemon import Daemon
from tests.support.programs import require

SETTINGS = """\
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[git]
PATH = {git}
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = bcrypt
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea(Daemon):
    """`token` is an administrator's."""

    refuses_root = True

    def __init__(self):
        self.program, git = require("gitea"), require("git")
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        settings = self.folder / "app.ini"
        settings.write_text(SETTINGS.format(port=self.port, git=git))
        if self.account:
            os.chown(settings, self.account["user"], self.account["group"])
        # With an environment of its own, so that it has a home and no proxy.
        environment = [f"HOME={self.folder}", "USER=git", f"PATH={Path(git).parent}:/usr/bin:/bin"]
        self._command = ["env", "-i", *environment, self.program, "--work-path", self.folder, "--config", settings]

    def start(self):
        self.launch([*self._command, "web"])
        user = ["--username=root", "--random-password", "--email=root@example.com", "--must-change-password=false"]
        command = [*self._command, "admin", "user", "create", "--admin", "--access-token", *user]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True, **self.account)
        self.token = done.stdout.split("Access token was successfully created...")[1].split()[0]
