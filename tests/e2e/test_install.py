"""Set-up, `make install` and the packages, each used as a newcomer would."""

import os
import shutil
import subprocess
import tarfile
import unittest

import harness

SETUP = harness.ROOT / ".ci/setup"
LINKED = subprocess.run(["sh", "-c", 'ldd "$0"', harness.JARCLASH], capture_output=True, text=True, check=False).stdout
CAN_PACKAGE = shutil.which("dpkg-shlibdeps") and "libzip" in LINKED and "san.so" not in LINKED


class Setup(harness.Case):
    def setup(self, *arguments, user_id):
        """Runs the script on a machine that lacks libzip, with commands that only say how they were called."""
        commands = {
            "pkg-config": '[ "$2" != libzip ]',
            "id": f"echo {user_id}",
            "apt-get": 'echo "apt-get $*"',
            "sudo": 'printf "sudo "; exec "$@"',
        }
        for name, body in commands.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)
        env = {**self.env, "PATH": f"{self.tmp}/bin:{self.env['PATH']}"}
        return subprocess.run([SETUP, *arguments], env=env, capture_output=True, text=True, check=False)

    def test_a_check_names_what_is_missing_and_installs_nothing(self):
        result = self.setup("--check", "build", user_id=0)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("apt-get install libzip-dev\n", result.stderr)

    def test_installing_is_announced_first_and_uses_sudo_unless_root(self):
        for user_id, sudo in ((0, ""), (1000, "sudo ")):
            output = self.setup("build", user_id=user_id).stdout
            self.assertRegex(output, rf"^Installing .*libzip-dev\n{sudo}apt-get update.*\n{sudo}apt-get install .* libzip-dev\n$")


class Installed(harness.Case):
    def make(self, *arguments):
        """The binary under test is taken as it is, and not rebuilt."""
        build = harness.JARCLASH.parent
        env = {key: value for key, value in os.environ.items() if not key.startswith("MAKE")}
        command = ["make", "-s", f"BUILD={build}", f"--old-file={build}/jarclash", *arguments]
        subprocess.run(command, cwd=harness.ROOT, env=env, check=True)

    def assert_finds_the_clash(self, program):
        command = [program, "m2", "flink/lib", "-o", "html=report.html"]
        result = subprocess.run(command, cwd=self.tmp, env=self.env, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn("hive-exec-3.1.2.jar", result.stdout)

    def test_install_and_uninstall(self):
        self.replica()
        stage = self.tmp / "a stage"
        self.make("install", f"DESTDIR={stage}", "PREFIX=/opt/x")
        self.assert_finds_the_clash(stage / "opt/x/bin/jarclash")
        shared = harness.read_files(stage / "opt/x/share")
        for name in ("man/man1/jarclash.1", "bash-completion/completions/jarclash", "zsh/site-functions/_jarclash", "fish/vendor_completions.d/jarclash.fish"):
            self.assertIn(b"baseline", shared[name])
        self.make("uninstall", f"DESTDIR={stage}", "PREFIX=/opt/x")
        self.assertEqual(harness.read_files(stage), {})

    @unittest.skipUnless(CAN_PACKAGE, "needs Debian's tools, and a binary without sanitizers")
    def test_the_packages(self):
        self.replica()
        self.make("install", f"DESTDIR={self.tmp}/stage", "PREFIX=/usr")
        subprocess.run([harness.ROOT / ".ci/package", "1.2.3", "stage", "dist"], cwd=self.tmp, check=True, capture_output=True)

        (deb,) = self.tmp.glob("dist/*.deb")
        self.assertIn("libzip", subprocess.check_output(["dpkg-deb", "--field", deb, "Depends"], text=True))
        subprocess.run(["dpkg-deb", "--extract", deb, self.tmp / "root"], check=True)
        self.assert_finds_the_clash(self.tmp / "root/usr/bin/jarclash")

        node = self.tmp / "a node"
        with tarfile.open(*self.tmp.glob("dist/*.tar.gz")) as tarball:
            tarball.extractall(node)
        (self.tmp / "link").symlink_to(*node.glob("*/bin/jarclash"))
        self.assert_finds_the_clash(self.tmp / "link")
        trace = subprocess.run([self.tmp / "link", "--version"], env={**self.env, "LD_DEBUG": "libs"}, capture_output=True, text=True, check=True)
        started = [line.split("calling init: ")[1] for line in trace.stderr.rpartition("find library=libzip")[2].splitlines() if "calling init: " in line]
        self.assertGreater(len(started), 5)
        self.assertEqual([path for path in started if not path.startswith(str(node))], [])
