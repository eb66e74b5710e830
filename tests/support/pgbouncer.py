"""A real PgBouncer, in transaction mode, in front of a test PostgreSQL."""

import signal
from urllib.parse import urlsplit

from tests.support.daemon import Daemon
from tests.support.programs import require


class PgBouncer(Daemon):
    """`PgBouncer(postgres_url).url` is the same database through the pooler. Keywords are its settings."""

    refuses_root = True
    # Newer versions wait for their clients on SIGTERM.
    stop_signal = signal.SIGKILL

    def __init__(self, postgres_url, **settings):
        self.program = require("pgbouncer")
        super().__init__()
        self.upstream = urlsplit(postgres_url)
        self.url = f"postgresql://{self.upstream.username}@127.0.0.1:{self.port}{self.upstream.path}"
        self.settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "pool_mode": "transaction",
            "max_client_conn": 500,
            # Few server connections, taken in turn, so that reliance on a session's state shows.
            "default_pool_size": 4,
            "server_round_robin": 1,
            "server_login_retry": 1,
            **settings,
        }

    def start(self):
        lines = [
            "[databases]",
            f"* = host={self.upstream.hostname} port={self.upstream.port} user={self.upstream.username}",
            "[pgbouncer]",
            *(f"{name} = {value}" for name, value in self.settings.items()),
        ]
        config = self.folder / "pgbouncer.ini"
        config.write_text("\n".join(lines) + "\n")
        config.chmod(0o644)
        self.launch([self.program, config])
