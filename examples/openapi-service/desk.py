"""This stands in for a help desk that you can't change. It knows nothing of Callgate, and never drops a repeat."""

import itertools
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

tickets: dict[str, dict] = {}  # by their paths
numbers = itertools.count(1)


class Desk(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path == "/tickets":
            wanted = parse_qs(url.query).get("reference")
            self.answer(200, [ticket for ticket in tickets.values() if not wanted or ticket.get("reference") in wanted])
        elif url.path in tickets:
            self.answer(200, tickets[url.path])
        else:
            self.answer(404, {"message": "There is no such ticket."})

    def do_POST(self) -> None:
        fields = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        ticket = {**fields, "id": next(numbers), "opened_by": self.headers["X-User"]}
        tickets[f"/tickets/{ticket['id']}"] = ticket
        if ticket["id"] == 1:
            # The ticket is made, and the caller hears of an error.
            self.answer(504, {"message": "Gateway timeout."})
        else:
            self.answer(201, ticket)

    def do_DELETE(self) -> None:
        if tickets.pop(self.path, None):
            self.answer(204)
        else:
            self.answer(404, {"message": "There is no such ticket."})

    def answer(self, status: int, body: object = None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        if body is not None:
            self.wfile.write(json.dumps(body).encode())

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        print(f"  desk: {self.command} {urlsplit(self.path).path} -> {code}")


if __name__ == "__main__":
    HTTPServer(("127.0.0.1", 8080), Desk).serve_forever()
