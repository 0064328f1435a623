"""A standalone Flink cluster on 127.0.0.1, started with the distribution's own scripts."""
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from parts import call, flat_classpath, jdk, joined

JAVA = 8
START_SECONDS = 180
JOB_SECONDS = 400


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def configure(home: Path, settings: dict[str, str]) -> None:
    hosts = ("jobmanager.rpc.address", "jobmanager.bind-host", "taskmanager.host", "taskmanager.bind-host", "rest.address", "rest.bind-address")
    (home / "tmp").mkdir(exist_ok=True)
    values = {**dict.fromkeys(hosts, "127.0.0.1"), "jobmanager.rpc.port": free_port(), "rest.port": free_port(),
              "jobmanager.memory.process.size": "1600m", "taskmanager.memory.process.size": "2g",
              "taskmanager.numberOfTaskSlots": 2, "env.pid.dir": home / "tmp", "io.tmp.dirs": home / "tmp",
              "web.tmpdir": home / "tmp", **settings}
    (home / "conf/config.yaml").write_text("".join(f"{key}: {value}\n" for key, value in values.items()))


def environment(home: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "JAVA_HOME": str(jdk(JAVA)), "LC_ALL": "C", "HADOOP_CLASSPATH": (home / "hadoop.classpath").read_text()}


def compile_job(home: Path, java: int, out: Path, *sources: Path) -> Path:
    """A jar of the sources, compiled against the install."""
    classes = out.with_suffix("")
    classes.mkdir()
    call(jdk(java) / "bin/javac", "-proc:none", "-cp", joined(flat_classpath(home)), "-d", classes, *sources)
    call(jdk(java) / "bin/jar", "cf", out, "-C", classes, ".")
    return out


def stop(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


@contextmanager
def started(home: Path) -> Iterator[None]:
    """Each daemon writes to log/NAME.txt."""
    with ExitStack() as stack:
        daemons = []
        for name in ("jobmanager", "taskmanager"):
            log = stack.enter_context(open(home / f"log/{name}.txt", "wb"))
            daemons.append(subprocess.Popen(["bash", home / f"bin/{name}.sh", "start-foreground"], stdout=log, stderr=log,
                                            cwd=home / "tmp", env=environment(home), start_new_session=True))
            stack.callback(stop, daemons[-1])
        deadline = time.monotonic() + START_SECONDS
        while "Successful registration at resource manager" not in (text := (home / "log/taskmanager.txt").read_text(errors="replace")):
            if time.monotonic() > deadline or any(daemon.poll() is not None for daemon in daemons):
                raise AssertionError("Flink did not start:\n" + text[-2000:] + (home / "log/jobmanager.txt").read_text()[-2000:])
            time.sleep(0.5)
        yield


def submit(home: Path, job: Path, main: str, *words: str | Path) -> str:
    """What the client prints."""
    command: list[str | Path] = ["bash", home / "bin/flink", "run", "-c", main, job, *words]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=home / "tmp",
                          env=environment(home), timeout=JOB_SECONDS, check=False).stdout
