"""The command line itself: exit statuses, where reports go, the terminal, and what the program says of itself."""

import json
import os
import pty
import re
import resource
import shutil
import subprocess
import threading
import time
import unittest

import harness

ENTRY_POINT = "org.apache.flink.runtime.entrypoint.ClusterEntrypoint"
ESCAPE = "\x1b["


class Replica(harness.Case):
    def test_fails_on_a_real_jvm_and_works_without_hive_exec(self):
        jars = sorted(self.replica().iterdir())
        self.assertRegex(harness.run_java(jars, ENTRY_POINT).stderr, r"NoSuchMethodError: .*PrimitiveBuilder\.as\(")
        without_parquet = [jar for jar in jars if not jar.name.startswith("parquet")]
        self.assertIn("NoSuchMethodError", harness.run_java(without_parquet, ENTRY_POINT).stderr)
        without_hive = [jar for jar in jars if not jar.name.startswith("hive")]
        self.assertIn("wrote trips", harness.run_java(without_hive, ENTRY_POINT).stdout)

    def test_the_scan_agrees(self):
        lib = self.replica()
        report = self.scan("m2", "flink/lib", status=1)
        self.assertEqual(report["summary"]["errors"], 1)
        self.assertEqual(report["findings"][0]["winner"], str(lib / "hive-exec-3.1.2.jar"))
        self.assertEqual(report["findings"][0]["exclude"], [str(lib / "hive-exec-3.1.2.jar")])
        self.jarclash("flink/lib", "--without", "hive-exec", status=0)
        self.jarclash("flink/lib", "--without", "parquet-hadoop-bundle", status=1)


class Statuses(harness.Case):
    def test_fail_on_sets_the_threshold(self):
        classes = harness.compile_java("package p; public class Same {}")
        notes = [self.jar("a.jar", classes), self.jar("b.jar", classes)]
        for threshold, status in {"error": 0, "warning": 0, "note": 1, "never": 0}.items():
            self.jarclash(*notes, "--fail-on", threshold, status=status)
        self.jarclash(self.replica(), "--fail-on=never", status=0)

    def test_trouble_is_2_and_says_why_on_standard_error_only(self):
        (self.tmp / "empty").mkdir()
        causes = {"absent": "absent: No such file", "empty": "no jars", "--colour": "--color", "--": "nothing to scan"}
        for argument, cause in causes.items():
            result = self.jarclash(argument, status=2)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.stdout, "")
        self.assertIn("Usage:", self.jarclash(status=2).stderr)

    def test_an_argument_cannot_drive_the_terminal(self):
        self.assertNotIn("\x1b", self.jarclash("\x1b[2Jgone", status=2).stderr)

    def test_which_is_1_without_a_match(self):
        lib = self.replica()
        self.assertIn("hive-exec", self.jarclash("which", "org.apache.parquet.schema.Types", lib, status=0).stdout)
        self.jarclash("which", "no.Such", lib, status=1)

    def test_links_names_its_tables_only_when_there_are_several(self):
        self.replica()
        rows = [line.split("\t") for line in self.jarclash("links", "flink", status=0).stdout.splitlines()]
        self.assertIn(["Winner", "org.apache.parquet.schema.Types", "hive-exec-3.1.2.jar"], rows)
        self.assertEqual({len(row) for row in rows}, {3})
        shutil.copytree(self.tmp / "flink", self.tmp / "other")
        lines = self.jarclash("links", "flink", "other", status=0).stdout.splitlines()
        self.assertEqual([line for line in lines if line[0] == "#"], [f"# {self.tmp}/flink", f"# {self.tmp}/other"])

    def test_a_tab_in_a_jars_name_makes_no_column(self):
        classes = harness.compile_java("package p; public class Same {}")
        rows = self.jarclash("links", self.jar("a\tb.jar", classes), self.jar("c.jar", classes), status=0).stdout
        self.assertEqual(rows, "Winner\tp.Same\ta\\x09b.jar\n")


class Destinations(harness.Case):
    def test_files_are_written_beside_the_text_report(self):
        result = self.jarclash(self.replica(), "-o", "json=r.json", "-o", "html=r.html", status=1)
        self.assertIn("shadowed-class", result.stdout)
        self.assertEqual(json.loads((self.tmp / "r.json").read_text())["summary"]["errors"], 1)
        self.assertIn("hive-exec", (self.tmp / "r.html").read_text())

    def test_a_failed_write_is_2_and_spares_the_other_reports(self):
        self.write("file", "")
        result = self.jarclash(self.replica(), "-o", "html=file/r.html", "-o", "json=r.json", status=2)
        self.assertIn("file/r.html", result.stderr)
        self.assertTrue((self.tmp / "r.json").exists())

    def test_a_report_cut_short_leaves_the_old_one(self):
        old = self.write("r.html", "old")
        limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512))
        self.jarclash(self.replica(), "--no-cache", "-o", "html=r.html", preexec_fn=limit, status=2)
        self.assertEqual(old.read_text(), "old")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_standard_output_is_2(self):
        lib = self.replica()
        with open("/dev/full", "w") as full:
            for arguments in ([lib], ["links", lib], ["which", "Types", lib], ["cache", "info"], ["--help"]):
                self.assertIn("No space left", self.jarclash(*arguments, stdout=full, status=2).stderr)

    def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(self):
        lib = self.replica()
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.jarclash(lib, "-o", "json=r.json", stdout=writer, status=1).stderr, "")
        self.assertTrue((self.tmp / "r.json").exists())
        self.assertEqual(self.jarclash("links", "-q", lib, stdout=writer, status=0).stderr, "")
        self.assertEqual(self.jarclash("--help", stdout=writer, status=0).stderr, "")

    def test_no_input_is_overwritten(self):
        lib = self.replica()
        self.write("cp.txt", f"{lib}/*")
        self.write("job.log", "java.lang.NoSuchFieldError: F\n")
        (self.tmp / "link").symlink_to("job.log")
        self.jarclash(lib, "--no-cache", "-o", "json=old.json", "--write-baseline", "baseline")
        before = harness.read_files(self.tmp)
        for arguments in (
            [lib, "-o", "json=flink/lib/hive-exec-3.1.2.jar"],
            [lib, "--write-baseline", "flink/lib/hive-exec-3.1.2.jar"],
            ["--classpath", "@cp.txt", "-o", "json=./cp.txt"],
            ["explain", "job.log", lib, "-o", "html=link"],
            ["diff", "old.json", "old.json", "-o", "json=old.json"],
            [lib, "--baseline", "baseline", "-o", "json=baseline"],
            [lib, "-o", "json=new", "-o", "html=./new"],
            [lib, "-o", "json=new.css", "-o", "html=new.html", "--linked-css"],
        ):
            self.assertIn("will not write", self.jarclash(*arguments, status=2).stderr)
        self.assertEqual(harness.read_files(self.tmp), before)


class Terminal(harness.Case):
    def on_terminal(self, stream, *arguments, **more):
        """What a terminal on that stream is sent."""
        screen, line = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, line)
        self.jarclash(*arguments, **{stream: line}, **more)
        os.write(line, b"<end>")
        shown = b""
        while not shown.endswith(b"<end>"):
            shown += os.read(screen, 1 << 16)
        return shown.decode().removesuffix("<end>")

    def test_colour_follows_the_flag_then_the_environment_then_the_terminal(self):
        lib = self.replica()
        self.assertNotIn(ESCAPE, self.jarclash(lib).stdout)
        self.assertIn(ESCAPE, self.jarclash(lib, env={"FORCE_COLOR": "1", "NO_COLOR": ""}).stdout)
        self.assertNotIn(ESCAPE, self.jarclash(lib, env={"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout)
        self.assertIn(ESCAPE, self.jarclash(lib, "--color", "always", env={"NO_COLOR": "1"}).stdout)
        self.assertIn(ESCAPE, self.on_terminal("stdout", lib, "-q"))
        self.assertNotIn(ESCAPE, self.on_terminal("stdout", lib, "-q", env={"TERM": "dumb"}))
        self.assertNotIn(ESCAPE, self.on_terminal("stdout", lib, "-q", "--color=never"))

    def slow_classpath(self, lib):
        """A classpath file whose reader is kept waiting until the progress line is due."""
        fifo = self.tmp / "slow"
        fifo.unlink(missing_ok=True)
        os.mkfifo(fifo)

        def feed():
            with open(fifo, "w") as pipe:
                time.sleep(0.35)
                pipe.write(f"{lib}/*")

        threading.Thread(target=feed, daemon=True).start()
        return ["--no-cache", "--classpath", f"@{fifo}"]

    def test_a_long_scan_shows_progress_on_a_terminal_and_erases_it(self):
        lib = self.replica()
        self.assertRegex(self.on_terminal("stderr", *self.slow_classpath(lib)), r"^\r\x1b\[K\w.*\r\x1b\[K$")
        self.assertEqual(self.on_terminal("stderr", "-q", *self.slow_classpath(lib)), "")
        self.assertEqual(self.jarclash(*self.slow_classpath(lib)).stderr, "")


class SelfDescription(harness.Case):
    def generate(self, what, name):
        return self.write(name, self.jarclash("--generate", what, status=0).stdout)

    def shell(self, *command):
        return subprocess.run(command, cwd=self.tmp, env=self.env, capture_output=True, text=True, check=True).stdout

    def test_version(self):
        self.assertRegex(self.jarclash("--version", status=0).stdout, r"^jarclash \d+\.\d+\.\d+\n$")

    def test_a_commands_help_has_only_its_options(self):
        text = self.jarclash("audit", "--help", status=0).stdout
        self.assertIn("--against", text)
        self.assertNotIn("--against", self.jarclash("help", "diff", status=0).stdout)

    def test_the_usage_page_has_every_option(self):
        options = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.jarclash("--help", status=0).stdout, re.MULTILINE))
        self.assertGreater(len(options), 20)
        self.assertEqual(options - set(re.findall(r"--[\w-]+", (harness.ROOT / "docs/usage.md").read_text())), set())

    @unittest.skipUnless(shutil.which("mandoc"), "needs mandoc")
    def test_the_manual_page_is_well_formed(self):
        page = self.generate("man", "jarclash.1")
        self.shell("mandoc", "-Tlint", "-Werror", page)
        self.assertIn("--hadoop-classpath CP", re.sub(".\b", "", self.shell("mandoc", "-Tascii", page)))

    def test_bash_completes(self):
        script = self.generate("bash", "completion")
        complete = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _jarclash; echo "${COMPREPLY[*]}"'
        for line, expected in {"ex": "explain", "lib --fa": "--fail-on", "--fail-on n": "note never", "cache p": "prune"}.items():
            self.assertEqual(self.shell("bash", "-c", complete, script, "jarclash", *line.split()).strip(), expected)

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish_completes(self):
        script = self.generate("fish", "completion")
        lines = {"ex": "explain", "lib --fa": "--fail-on", "-o sa": "sarif", "cache p": "prune"}
        commands = [f"source {script}", *(f"complete -C 'jarclash {line}' | head -1 | cut -f1" for line in lines)]
        self.assertEqual(self.shell("fish", "--no-config", "-c", ";".join(commands)).split(), list(lines.values()))

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_completes(self):
        self.generate("zsh", "functions/_jarclash")
        session = r"""
            zmodload zsh/zpty
            zpty shell zsh -fi
            zpty -w shell 'fpath=($PWD/functions $fpath); autoload compinit; compinit -uD; jarclash() { echo "<$*>" }'
            zpty -w shell $'jarclash cac\tpr\t--fail-o\tw\t; echo $((6 * 7))nd'
            zpty -r shell output '*42nd*'
            print -r -- $output
        """
        self.assertIn("<cache prune --fail-on=warning>", self.shell("timeout", "60", "zsh", "-fc", session))
