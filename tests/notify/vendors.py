"""Local servers that check signatures and sizes, and refuse, as each vendor is documented to."""

import base64
import contextlib
import hashlib
import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import standardwebhooks

from callgate import notify

TOKEN = "7b3c4bc497a0-token-of-the-bot"
SECRET = "whsec_" + base64.b64encode(b"a key that is only for the tests").decode()


def signature(key, message):
    return base64.b64encode(hmac.new(key.encode(), message.encode(), hashlib.sha256).digest()).decode()


class Vendor:
    signs = False

    def __init__(self):
        self.requests = []
        """The time, headers and body of each, whether or not it was taken."""
        self.taken = []
        self.answer = None
        """A function of the body. It can give an answer in place of the vendor's own."""
        self.go = threading.Event()
        """While it is clear, requests hang."""
        self.go.set()
        vendor = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                vendor.requests.append((time.monotonic(), dict(self.headers), body))
                was_held = not vendor.go.is_set()
                vendor.go.wait()
                if was_held:
                    return
                assert self.headers["Content-Type"].startswith("application/json") and TOKEN in self.path
                answer = vendor.answer and vendor.answer(body.decode())
                status, said, *headers = answer or vendor.take(self.path, dict(self.headers), body)
                said = (said if isinstance(said, str) else json.dumps(said)).encode()
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    for name, value in [("Content-Length", len(said)), *headers]:
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(said)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/send?access_token={TOKEN}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def receiver(self, **options):
        return getattr(notify, type(self).__name__)(self.url, **({"secret": SECRET} if self.signs else {}) | options)

    @property
    def text(self):
        """All that has been taken."""
        return "\n\n".join(self.taken)

    def close(self):
        self.go.set()
        self.server.shutdown()
        self.server.server_close()


class Webhook(Vendor):
    signs = True
    refusal = 500, f"no route for {TOKEN}"
    too_fast = 429, "", ("Retry-After", 600)

    def take(self, path, headers, body):
        try:
            payload = standardwebhooks.Webhook(SECRET).verify(body, headers)
        except standardwebhooks.WebhookVerificationError:
            return 401, ""
        self.taken.append(f"{payload['data']['text']}\n{payload['data']['url']}")
        return 200, ""


class Slack(Vendor):
    refusal = 410, "channel_is_archived"
    too_fast = 429, "rate_limited", ("Retry-After", 600)

    def take(self, path, headers, body):
        texts = [block["text"]["text"] for block in json.loads(body)["blocks"]]
        if len(texts) > 50 or not all(0 < len(text) <= 3000 for text in texts):
            return 400, "invalid_blocks"
        self.taken.append("\n".join(texts))
        return 200, "ok"


class Feishu(Vendor):
    signs = True
    refusal = 200, {"code": 19024, "msg": f"Key Words Not Found {TOKEN}"}
    too_fast = 200, {"code": 11232, "msg": "frequency limited"}

    def take(self, path, headers, body):
        message = json.loads(body)
        sent = message.get("timestamp", 0)
        if abs(time.time() - int(sent)) > 3600 or message["sign"] != signature(f"{sent}\n{SECRET}", ""):
            return 200, {"code": 19021, "msg": "sign match fail"}
        if len(body) > 20_000 or message["msg_type"] != "text":
            return 200, {"code": 9499, "msg": "Bad Request"}
        self.taken.append(message["content"]["text"])
        return 200, {"code": 0, "msg": "success"}


class DingTalk(Vendor):
    signs = True
    refusal = 200, {"errcode": 300001, "errmsg": f"token {TOKEN} is not exist"}
    too_fast = 200, {"errcode": 410100, "errmsg": "send too fast"}

    def take(self, path, headers, body):
        query, message = parse_qs(urlsplit(path).query), json.loads(body)
        [sent] = query.get("timestamp", [0])
        if abs(time.time() - int(sent) / 1000) > 3600 or query["sign"] != [signature(SECRET, f"{sent}\n{SECRET}")]:
            return 200, {"errcode": 310000, "errmsg": "sign not match"}
        if len(body) > 20_000 or message["msgtype"] != "text" or "at" in message:
            return 200, {"errcode": 460101, "errmsg": "message too long"}
        self.taken.append(message["text"]["content"])
        return 200, {"errcode": 0, "errmsg": "ok"}


class WeCom(Vendor):
    refusal = 200, {"errcode": 93000, "errmsg": f"invalid webhook url {TOKEN}"}
    too_fast = 200, {"errcode": 45009, "errmsg": "api freq out of limit"}

    def take(self, path, headers, body):
        message = json.loads(body)
        if len(message["text"]["content"].encode()) > 2048 or message["msgtype"] != "text":
            return 200, {"errcode": 40058, "errmsg": "text.content exceed max length 2048"}
        self.taken.append(message["text"]["content"])
        return 200, {"errcode": 0, "errmsg": "ok"}


CHATS = [Slack, Feishu, DingTalk, WeCom]
ALL = [Webhook, *CHATS]
