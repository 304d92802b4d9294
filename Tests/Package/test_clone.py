import re

import toolchain
from container import Container
from debian import typed
from journey import upload_and_read_back, wait_for_server


def try_server(container, program, data):
    def administer(*arguments, text=None):
        return container.run(program, *arguments, "--data", data, text=text)

    # make may have to link the program again first.
    wait_for_server(container, seconds=600)
    upload_and_read_back(container, program, administer)


def test_make_run_needs_no_network_after_the_first_build(builder):
    builder.install("curl")
    with Container(builder, toolchain.mount_option()) as container:
        container.run("systemd-run", "--uid=root", "env", toolchain.PATH, *typed("make run", "/src"))
        try_server(container, "/src/.build/release/trigpoint", "/src/data")


def test_make_install_needs_neither_its_clone_nor_the_toolchain(builder):
    builder.install("curl")
    program = "/usr/local/bin/trigpoint"
    with Container(builder, "--tmpfs=/src") as container:
        assert not re.search("swift|Foundation|dispatch", container.run("ldd", program))
        container.run("systemd-run", program, "serve", "--data", "/root/data")
        try_server(container, program, "/root/data")
