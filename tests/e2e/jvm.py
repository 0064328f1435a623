"""Runs many probe classes in one real JVM, to learn how each ends."""

import functools
import os
import tempfile

import harness

_RUNNER = """
public class ProbeRunner {
    public static void main(String[] probes) {
        for (String probe : probes) {
            String ending = "ok";
            try {
                ((Runnable) Class.forName(probe).getConstructor().newInstance()).run();
            } catch (Throwable thrown) {
                boolean wraps = thrown instanceof BootstrapMethodError || thrown instanceof ReflectiveOperationException;
                ending = (wraps && thrown.getCause() != null ? thrown.getCause() : thrown).getClass().getSimpleName();
            }
            System.out.println(probe + " " + ending);
        }
    }
}
"""


def jdks():
    """The tests' own JDK, and any that JARCLASH_TEST_JDKS lists, separated as in PATH."""
    return [harness.JDK, *filter(None, os.environ.get("JARCLASH_TEST_JDKS", "").split(os.pathsep))]


@functools.cache
def _runner():
    return harness.compile_java(_RUNNER)


def endings(classpath, probes, jdk=harness.JDK):
    """{probe: "ok", or the simple name of what it threw}. A probe is a Runnable with a public constructor."""
    with tempfile.TemporaryDirectory() as folder:
        result = harness.run_java([*classpath, harness.write_files(folder, _runner())], "ProbeRunner", *probes, jdk=jdk)
    found = dict(line.split(" ") for line in result.stdout.splitlines())
    assert list(found) == list(probes), result.stderr
    return found


def link_rows(case, classpath, jdk=harness.JDK):
    """What `links` says fails, as (error, class, detail)."""
    output = case.jarclash("links", "-v", "--classpath", harness.join_classpath(classpath), "--jdk", jdk, status=0).stdout
    rows = [row.split("\t") for row in output.splitlines()]
    return [(detail.split(":")[0] if kind == "Unloadable" else kind, name, detail) for kind, name, detail in rows if kind != "Winner"]
