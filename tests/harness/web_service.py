"""An HTTP server on loopback that stands in for an outside service."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.harness.programs import Program

SILENCE = None


class WebService(Program):
    """`answer(request, body)` gives a status, headers and a body, or SILENCE."""

    def __init__(self):
        service, self._stopping = self, threading.Event()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                answer = service.answer(self, self.rfile.read(int(self.headers["Content-Length"])))
                if answer is SILENCE:
                    service._stopping.wait()
                    return
                status, headers, body = answer
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(body)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server.server_port}"

    def start(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._stopping.set()
        self.server.shutdown()
        self.server.server_close()
