"""A real SMTP server on loopback, which wants STARTTLS and a password, and can be taken down for a while."""

import email
import email.policy
import ssl
import subprocess
from dataclasses import dataclass

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from harness import eventually, stable_port

SENDER = "photos@example.org"
USER, PASSWORD = "trigpoint", "smtp pass:word"


@dataclass
class Received:
    recipient: str
    raw: bytes

    @property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")

    @property
    def attachments(self):
        return {part.get_filename(): part.get_content() for part in self.message.iter_attachments()}


def self_signed(folder, name):
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-subj", "/CN=smtp", "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(command, capture_output=True, check=True)
    return certificate, key


class SMTPServer:
    """A test SMTP server. `refusals` maps a recipient to its error reply. `security` is starttls, smtps or none.

    It has Postfix's default `message_size_limit`, and its `reject_non_fqdn_helo_hostname`.
    """

    def __init__(self, folder, security="starttls", max_bytes=10_240_000, announces_size=True):
        self.received, self.refusals, self.logins = [], {}, 0
        self.max_bytes, self.announces_size, self.oversized, self.client_names = max_bytes, announces_size, 0, set()
        self.security, self.controller = security, None
        self.certificate, key = self_signed(folder, "smtp")
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(self.certificate, key)
        self.port = stable_port()
        password_file = folder / "smtp-password"
        password_file.write_text(PASSWORD + "\n")
        # The options that make `trigpoint serve` use this server.
        self.options = [
            *["--smtp-url", f"{'smtps' if security == 'smtps' else 'smtp'}://127.0.0.1:{self.port}"],
            *["--smtp-user", USER, "--smtp-password-file", password_file],
            *["--smtp-ca-file", self.certificate, "--mail-from", SENDER],
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        security = {
            "starttls": {"tls_context": self.context, "require_starttls": True},
            "smtps": {"ssl_context": self.context, "auth_require_tls": False},
            "none": {"auth_require_tls": False},
        }[self.security]
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="smtp", ready_timeout=30, authenticator=self.check, **security
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def wait_for(self, recipient):
        return eventually(lambda: next((mail for mail in self.received if mail.recipient == recipient), None))

    def check(self, _server, _session, _envelope, _mechanism, login):
        self.logins += 1
        return AuthResult(success=(login.login.decode(), login.password.decode()) == (USER, PASSWORD), handled=False)

    async def handle_EHLO(self, _server, session, _envelope, name, replies):
        session.host_name = name
        self.client_names.add(name)
        size = [f"250-SIZE {self.max_bytes}"] * self.announces_size
        return [replies[0], *size, *(reply for reply in replies[1:] if "SIZE" not in reply)]

    async def handle_RCPT(self, _server, session, envelope, address, _options):
        if "." not in session.host_name:
            return "504 5.5.2 Helo command rejected: need fully-qualified hostname"
        if not session.authenticated:
            return "530 Sign in first"
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        if len(envelope.content) > self.max_bytes:
            self.oversized += 1
            return "552 5.3.4 Error: message file too big"
        self.received += [Received(recipient, envelope.content) for recipient in envelope.rcpt_tos]
        return "250 OK"
