"""Plays an editor's part towards `cvarc lsp`, for tests and the benchmark."""

import json
import subprocess
import threading
from pathlib import Path
from urllib.parse import unquote

from harness import COMMAND, IS_WINDOWS

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "workspace": {"inlayHint": {"refreshSupport": True}, "didChangeWatchedFiles": {"dynamicRegistration": True}},
}


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(line, character):
    return {"line": line, "character": character}


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def uri_of(path):
    is_under_wine = IS_WINDOWS and not path.drive
    return path.as_uri().replace("file:///", "file:///Z:/") if is_under_wine else path.as_uri()


def file_name(uri):
    return unquote(uri).rsplit("/", 1)[-1]


class Editor:
    def __init__(self, folder, *args, command=COMMAND, **options):
        self.folder = Path(folder).resolve()
        self.process = subprocess.Popen(
            [*command, "lsp", *map(str, args)], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
        )
        self.deadline = threading.Timer(600, self.process.kill)  # A lost answer must fail a test, not hang it.
        self.deadline.daemon = True
        self.deadline.start()
        self.requests = 0
        self.texts, self.versions = {}, {}
        self.published = {}  # By URI.
        self.heard = []  # Every message that is no answer to a request.

    def start(self, capabilities=CAPABILITIES, **settings):
        params = {"rootUri": uri_of(self.folder), "capabilities": capabilities, "initializationOptions": settings}
        self.capabilities = self.ask("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def stop(self):
        """The exit code."""
        self.process.communicate(framed({"id": 0, "method": "shutdown"}) + framed({"method": "exit"}), timeout=60)
        self.deadline.cancel()
        return self.process.returncode

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self):
        header = self.process.stdout.readline()
        if not header:
            raise AssertionError(f"the server ended with {self.process.wait()}")
        self.process.stdout.readline()
        message = json.loads(self.process.stdout.read(int(header.split(b":")[1])).decode())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        return message

    def notify(self, method, params):
        self.write(framed({"method": method, "params": params}))

    def reply_to(self, method, params):
        self.requests += 1
        self.write(framed({"id": self.requests, "method": method, "params": params}))
        while "method" in (message := self.receive()) or message["id"] != self.requests:
            self.heard.append(message)
        return message

    def ask(self, method, params):
        reply = self.reply_to(method, params)
        assert "result" in reply, reply
        return reply["result"]

    def uri(self, name):
        return name if ":" in name else uri_of(self.folder / name)

    def document(self, name):
        return {"textDocument": {"uri": self.uri(name)}}

    def open(self, name, text=None):
        self.texts[name] = (self.folder / name).read_bytes().decode("utf-8-sig") if text is None else text
        self.versions[name] = 1
        item = {"uri": self.uri(name), "languageId": "ini", "version": 1, "text": self.texts[name]}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self

    def change(self, name, *changes):
        self.versions[name] += 1
        item = {"uri": self.uri(name), "version": self.versions[name]}
        self.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})

    def rewrite(self, name, text):
        self.texts[name] = text
        self.change(name, {"text": text})

    def at(self, name, offset):
        lines = self.texts[name][:offset].split("\n")
        return position(len(lines) - 1, units(lines[-1]))

    def replace(self, name, old, new):
        """Types over the first `old`, as an incremental change."""
        start = self.texts[name].index(old)
        span = {"start": self.at(name, start), "end": self.at(name, start + len(old))}
        self.texts[name] = self.texts[name].replace(old, new, 1)
        self.change(name, {"range": span, "text": new})

    def cursor(self, name, marked):
        """The parameters of a request at the `|` of a text that the document holds."""
        offset = self.texts[name].index(marked.replace("|", "")) + marked.index("|")
        return {**self.document(name), "position": self.at(name, offset)}

    def ask_at(self, method, name, marked):
        return self.ask(f"textDocument/{method}", self.cursor(name, marked))

    def ask_of_all(self, method, name):
        span = {"start": position(0, 0), "end": self.at(name, len(self.texts[name]))}
        return self.ask(f"textDocument/{method}", {**self.document(name), "range": span, "context": {}})

    def profiles(self):
        """The server publishes all findings before it answers this."""
        return self.ask("workspace/executeCommand", {"command": "cvarc.listProfiles"})

    def findings(self, least_severity=2):
        """Sorted (file name, line from 1, code), of errors and warnings unless told otherwise."""
        self.profiles()
        return sorted(
            (file_name(uri), item["range"]["start"]["line"] + 1, item["code"])
            for uri, params in self.published.items()
            for item in params["diagnostics"]
            if item["severity"] <= least_severity
        )
