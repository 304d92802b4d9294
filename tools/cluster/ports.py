import random
import socket

# Ports below Linux's ephemeral range, so that a port stays free while its service restarts.
_candidates = iter(random.sample(range(20_000, 32_000), 12_000))


def free_port() -> int:
    for port in _candidates:
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise RuntimeError("no port is free")
