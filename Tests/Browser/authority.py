"""An RFC 3161 time-stamping authority on loopback, which `openssl ts` answers for."""

import subprocess

from stand_in import StandIn

CONFIGURATION = """
[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = authority.crt
signer_key = authority.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
ess_cert_id_alg = sha256
"""


class Authority(StandIn):
    """`fault`, if set, gives the status and the body of each reply from the true one."""

    def __init__(self, folder):
        super().__init__()
        folder.mkdir()
        self.folder, self.root, self.requests, self.fault = folder, folder / "root.crt", [], None
        (folder / "tsa.conf").write_text(CONFIGURATION)
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        self.openssl(f"{new} -subj /CN=Root -out root.crt -keyout root.key")
        self.openssl(
            f"{new} -subj /CN=Authority -out authority.crt -keyout authority.key -CA root.crt -CAkey root.key"
            " -addext extendedKeyUsage=critical,timeStamping -addext basicConstraints=CA:false"
        )

    def openssl(self, arguments, given=None):
        command = ["openssl", *arguments.split()]
        return subprocess.run(command, input=given, cwd=self.folder, capture_output=True, check=True).stdout

    def answer(self, request, body):
        assert request.headers["Content-Type"] == "application/timestamp-query"
        self.requests.append(body)
        (self.folder / "query").write_bytes(body)
        reply = self.openssl("ts -reply -config tsa.conf -queryfile query")
        return self.fault(reply) if self.fault else (200, reply)
