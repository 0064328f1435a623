"""What the end-to-end tests share: a Java compiler, a jar writer, the jarclash binary and a real JVM.

docs/development.md has an example, and says how to run them.
"""

import atexit
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
JARCLASH = Path(os.environ.get("JARCLASH", ROOT / "build" / "jarclash")).resolve()
JDK = Path(os.environ.get("JAVA_HOME") or Path(shutil.which("javac") or "javac").resolve().parents[1])
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
TIMEOUT_SECONDS = 120
# Sanitizers exit with 1 by default, which would pass for "there are findings".
SANITIZER_STATUS = 99

_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")
_PUBLIC_TYPE = re.compile(r"\bpublic\s+(?:(?:abstract|final|sealed|non-sealed)\s+)*@?" + _TYPE.pattern)
_PACKAGE = re.compile(r"\bpackage\s+([\w.$]+)\s*;")


@functools.cache
def _compiler():
    server = subprocess.Popen(
        [JDK / "bin" / "java", *QUICK_JVM, Path(__file__).with_name("CompileServer.java")],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "LC_ALL": "C.UTF-8"},
    )
    atexit.register(server.communicate)
    return server


def _javac(arguments):
    server = _compiler()
    server.stdin.write("\t".join(map(str, arguments)).encode() + b"\n")
    server.stdin.flush()
    status, size = map(int, server.stdout.readline().split())
    output = server.stdout.read(size).decode(errors="replace")
    if status:
        raise AssertionError(f"javac failed:\n{output}")


def _source_path(source):
    package = _PACKAGE.search(source)
    name = (_PUBLIC_TYPE.search(source) or _TYPE.search(source))[1]
    return (package[1].replace(".", "/") + "/" if package else "") + name + ".java"


def write_files(folder, files):
    """Writes {relative path: text or bytes} under the folder, which it returns. Classes so written are a class folder."""
    for name, contents in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return Path(folder)


def read_files(folder, pattern="*"):
    """The inverse of write_files."""
    paths = sorted(Path(folder).rglob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.is_file()}


def compile_java(*sources, against=(), release=8, options=()):
    """Compiles sources together and returns {"p/Name.class": bytes}.

    A source is the text of one file, a {path: text} dict, or the Path of a folder of sources. `against` lists what
    they need: earlier results, or the paths of jars. One javac serves the whole run, so a call is cheap.
    """
    files = {}
    for source in sources:
        if isinstance(source, Path):
            files.update(read_files(source, "*.java"))
        else:
            files.update({_source_path(source): source} if isinstance(source, str) else source)
    with tempfile.TemporaryDirectory(prefix="jarclash-javac-") as scratch:
        source_folder, output = write_files(Path(scratch, "src"), files), Path(scratch, "out")
        output.mkdir()
        classpath = [output] + [
            write_files(Path(scratch, str(i)), item) if isinstance(item, dict) else item
            for i, item in enumerate(against)
        ]
        _javac(
            [*(["--release", release] if release else []), "-encoding", "UTF-8", "-nowarn", "-proc:none", *options]
            + ["-d", output, "-cp", join_classpath(classpath), *(source_folder / name for name in files)]
        )
        return read_files(output)


def write_jar(path, *contents, main=None, manifest=None, services=None, pom=None, compression=zipfile.ZIP_DEFLATED):
    """Writes a jar of {entry: text or bytes} dicts, and returns its path. Equal arguments give equal bytes.

    `manifest` is {attribute: value}, `services` is {interface: [providers]} and `pom` is "group:artifact:version".
    """
    attributes = {"Manifest-Version": "1.0", **({"Main-Class": main} if main else {}), **(manifest or {})}
    lines = [f"{key}: {value}" for key, value in attributes.items()]
    folded = ["\r\n ".join(line[at : at + 70] for at in range(0, len(line), 70)) for line in lines]
    entries = {"META-INF/MANIFEST.MF": "\r\n".join(folded) + "\r\n\r\n"}
    for interface, providers in (services or {}).items():
        entries[f"META-INF/services/{interface}"] = "".join(f"{provider}\n" for provider in providers)
    if pom:
        group, artifact, version = pom.split(":")
        properties = f"groupId={group}\nartifactId={artifact}\nversion={version}\n"
        entries[f"META-INF/maven/{group}/{artifact}/pom.properties"] = properties
    for files in contents:
        entries.update(files)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in entries.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0)), data, compression)
    return Path(path)


def join_classpath(paths):
    return os.pathsep.join(map(str, paths))


def run_java(classpath, main, *arguments, options=(), jdk=JDK):
    """Runs a class on the real JVM, and returns the CompletedProcess with its output as text."""
    command = [Path(jdk, "bin", "java"), *QUICK_JVM, *options, "-cp", join_classpath(classpath), main, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)


@functools.cache
def _replica():
    folder = tempfile.mkdtemp(prefix="jarclash-replica-")
    atexit.register(shutil.rmtree, folder)
    subprocess.run([FIXTURES / "parquet-clash" / "build.sh", folder], check=True, env={**os.environ, "JAVA_HOME": JDK})
    return folder


def findings(report, rule=None, severity=None):
    """The findings of a JSON report that have this rule and severity."""
    return [f for f in report["findings"] if rule in (None, f["rule"]) and severity in (None, f["severity"])]


def names(paths):
    return [Path(path).name for path in paths]


class Case(unittest.TestCase):
    """Gives each test a folder, self.tmp, and an environment, self.env, with a private home and cache inside it."""

    maxDiff = None

    def setUp(self):
        self.tmp = Path(tempfile.mkdtemp(prefix="jarclash-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.tmp, ignore_errors=True)
        (self.tmp / ".home").mkdir()
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.tmp / ".home"),
            "XDG_CACHE_HOME": str(self.tmp / ".home" / "cache"),
            "JAVA_HOME": str(JDK),
            "LC_ALL": "C.UTF-8",
        }
        for name in ("ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
            self.env[name] = f"exitcode={SANITIZER_STATUS}:{os.environ.get(name, '')}"

    def jar(self, name, *contents, **details):
        """write_jar, under self.tmp."""
        return write_jar(self.tmp / name, *contents, **details)

    def replica(self):
        """Puts the replica of the Parquet clash in self.tmp, as flink/ and m2/, and returns flink/lib."""
        shutil.copytree(_replica(), self.tmp, dirs_exist_ok=True)
        return self.tmp / "flink" / "lib"

    def write(self, name, contents):
        """Writes one file under self.tmp, and returns its path."""
        return write_files(self.tmp, {name: contents}) / name

    def jarclash(self, *arguments, status=None, env=None, stdin="", **more):
        """Runs the binary in self.tmp and returns the CompletedProcess. A crash always fails the test.

        `status` is the exit status to insist on. `env` adds variables, or removes those given as None.
        """
        variables = {key: str(value) for key, value in {**self.env, **(env or {})}.items() if value is not None}
        settings = {"cwd": self.tmp, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": TIMEOUT_SECONDS}
        command = [JARCLASH, *map(str, arguments)]
        result = subprocess.run(
            command, input=stdin, env=variables, encoding="utf-8", errors="replace", check=False, **{**settings, **more}
        )
        story = f"jarclash {' '.join(command[1:])}\n{(result.stdout or '')[:4000]}\n{result.stderr}"
        self.assertIn(result.returncode, (0, 1, 2) if status is None else (status,), story)
        return result

    def scan(self, *arguments, status=None, **more):
        """Runs a scan, or any command that has a JSON report, and returns the report."""
        result = self.jarclash(*arguments, "-o", "json", status=status, **more)
        self.assertNotEqual(result.returncode, 2, result.stderr)
        return json.loads(result.stdout)
