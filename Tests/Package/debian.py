"""Makes a minimal Debian in a folder, and runs commands in it with systemd-nspawn."""

import shutil
import subprocess

NSPAWN = ["systemd-nspawn", "--quiet", "--register=no", "--keep-unit", "--console=pipe"]


def output_of(*command, text="", **options):
    done = subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def typed(line, folder="/"):
    """A line of the manual as a command for root, who needs no sudo. test_manual.py looks for the line's text."""
    return ["env", f"--chdir={folder}", "sh", "-c", line.removeprefix("sudo ")]


class Debian:
    def __init__(self, root, release):
        self.root = root
        mirror = output_of("apt-get", "indextargets", "--format=$(REPO_URI)", "Label: Debian").split()[0]
        output_of("debootstrap", "--variant=minbase", "--include=systemd", release, root, mirror)
        shutil.copy("/etc/hosts", root / "etc/hosts")
        (root / "etc/apt/apt.conf.d/99tests").write_text('APT::Get::Assume-Yes "1";\nAPT::Install-Recommends "0";\n')

    def run(self, *command, options=()):
        """Runs a command with this machine's network, without booting."""
        return output_of(*NSPAWN, "--directory", self.root, *options, *command)

    def install(self, *packages):
        self.run("apt-get", "install", *packages)

    def package_sources(self):
        return self.run("sh", "-c", "grep -r '' /etc/apt/sources.list* /etc/apt/preferences* || :")
