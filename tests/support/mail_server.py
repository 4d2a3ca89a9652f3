"""Just enough of an SMTP server, on loopback, to take what the site sends."""

import email.policy
import re
import socketserver
import threading

from tests.support.services import wait_for


class MailServer:
    def __enter__(self):
        messages = self.messages = []

        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                self.wfile.write(b"220 localhost\r\n")
                for line in self.rfile:
                    if line.upper().startswith(b"DATA"):
                        self.wfile.write(b"354 Go on\r\n")
                        text = b"".join(iter(self.rfile.readline, b".\r\n"))
                        messages.append(email.message_from_bytes(text, policy=email.policy.default))
                    self.wfile.write(b"221 Bye\r\n" if line.upper().startswith(b"QUIT") else b"250 OK\r\n")

        self.server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self.url = f"smtp://127.0.0.1:{self.server.server_address[1]}"
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *details):
        self.server.shutdown()
        self.server.server_close()

    def take_link(self, address):
        """The link in the next message to this address."""
        message = wait_for(lambda: next((m for m in self.messages if m["To"] == address), None), 60, "a message")
        self.messages.remove(message)
        return re.search(r"http://\S+", message.get_content())[0]
