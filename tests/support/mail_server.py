"""Just enough of an SMTP server, on loopback, to take what the site sends."""

import email.policy
import re
import socketserver

from tests.support.loopback import OnLoopback
from tests.support.services import wait_for


class MailServer(OnLoopback):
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

        return self.serving(socketserver.ThreadingTCPServer, Handler, "smtp")

    def take_link(self, address):
        """The link in the next message to this address."""
        message = wait_for(lambda: next((m for m in self.messages if m["To"] == address), None), 60, "a message")
        self.messages.remove(message)
        return re.search(r"http://\S+", message.get_content())[0]
