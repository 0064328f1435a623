"""Odd and damaged archives: jarclash must read each as a real JVM does.

Every case stands before a sound jar that also holds p.A, so the outcome is the case's own copy, the other jar's, or an
error. JARCLASH_TEST_JDKS lists further JDK homes to compare with, separated by colons.
"""

import dataclasses
import functools
import os
import resource
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import harness
import jvm
from harness import compile_java, findings, run_java

JDKS = list(map(Path, jvm.jdks()))
MANIFEST = "META-INF/MANIFEST.MF"

PROBE = """import java.net.*;
public class Probe {
    public static void main(String[] jars) throws Exception {
        for (int i = 1; i < jars.length; i++) {
            URL[] path = {new java.io.File(jars[i]).toURI().toURL(), new java.io.File(jars[0]).toURI().toURL()};
            try {
                System.out.println(new URLClassLoader(path, null).loadClass("p.A").getField("FROM").get(null));
            } catch (Throwable thrown) {
                System.out.println(thrown.getClass().getSimpleName());
            }
        }
    }
}"""


@functools.cache
def class_a(origin):
    return compile_java(f'package p; public class A {{ public static String FROM = "{origin}"; }}')["p/A.class"]


@dataclasses.dataclass
class Entry:
    """Any field can be made to lie."""

    name: str | bytes
    data: bytes = b""
    method: int = 8
    flags: int = 0
    crc: int | None = None
    size: int | None = None
    packed: bytes | None = None
    extra: bytes = b""
    comment: bytes = b""
    local_name: bytes | None = None
    local_signature: bytes = b"PK\3\4"
    listed: bool = True


def archive(*entries, count=None, comment=b"", offset=0, zip64=False):
    body, directory = bytearray(), bytearray()
    for entry in entries:
        name = entry.name.encode() if isinstance(entry.name, str) else entry.name
        packed = entry.packed or (zlib.compress(entry.data)[2:-4] if entry.method == 8 else entry.data)
        crc = zlib.crc32(entry.data) if entry.crc is None else entry.crc
        size = len(entry.data) if entry.size is None else entry.size
        shared = struct.pack("<3H4I", 20, entry.flags, entry.method, 0x210000, crc, len(packed), size)
        if entry.listed:
            lengths = struct.pack("<5H2I", len(name), len(entry.extra), len(entry.comment), 0, 0, 0, offset + len(body))
            directory += b"PK\1\2\x14\0" + shared + lengths + name + entry.extra + entry.comment
        name = entry.local_name or name
        body += entry.local_signature + shared + struct.pack("<2H", len(name), 0) + name + packed
    count = sum(entry.listed for entry in entries) if count is None else count
    start, end = offset + len(body), b""
    if zip64:
        end = struct.pack("<4sQ2H2I4Q", b"PK\6\6", 44, 45, 45, 0, 0, count, count, len(directory), start)
        end += struct.pack("<4sIQI", b"PK\6\7", 0, start + len(directory), 1)
        count, start = 0xFFFF, 0xFFFFFFFF
    end += struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, count & 0xFFFF, count & 0xFFFF, len(directory), start, len(comment))
    return bytes(body + directory + end + comment)


def odd_archives():
    own, broken = Entry("p/A.class", class_a("own")), Entry("p/A.class", b"not a class")
    size, plain, script = len(own.data), archive(own), b"#!/bin/sh\nexit 0\n"

    def changed(**fields):
        return archive(dataclasses.replace(own, **fields))

    def beside(name="x", **fields):
        return archive(Entry(name, b"x", **fields), own)

    def with_manifest(text, *entries, name=MANIFEST):
        return archive(Entry(name, text.encode()), *(entries or [own]))

    def versioned(release, header="Multi-Release: true"):
        return with_manifest(header + "\n\n", dataclasses.replace(own, name=f"META-INF/versions/{release}/p/A.class"))

    unicode_path = struct.pack("<2HBI", 0x7075, 14, 1, zlib.crc32(b"p/A.class")) + b"p/B.class"
    return {
        "plain": plain,
        "stored": changed(method=0),
        "no entries": archive(),
        "duplicate, last sound": archive(broken, own),
        "duplicate, last broken": archive(own, broken),
        "prefix": script + plain,
        "prefix, offsets adjusted": script + archive(own, offset=len(script)),
        "zip64": archive(own, zip64=True),
        "zip64 with prefix": script + archive(own, zip64=True),
        "zip64 with prefix, offsets adjusted": script + archive(own, zip64=True, offset=len(script)),
        "zip64 size": changed(size=0xFFFFFFFF, extra=struct.pack("<2HQ", 1, 8, size)),
        "zip64 size missing": beside(size=0xFFFFFFFF),
        "zip64 field needless": beside(extra=struct.pack("<2HQ", 1, 8, 1)),
        "zip64 field of odd size": beside(extra=struct.pack("<2H5x", 1, 5)),
        "count wrapped": archive(*(Entry(str(i), method=0) for i in range(65540)), own),
        "count too low": archive(Entry("x"), own, count=1),
        "count too high": archive(own, count=50),
        "longest comment": archive(own, comment=b"\xff" * 65535),
        "false end in comment": archive(own, comment=b"PK\5\6" + bytes(18) + b"more"),
        "comment cut short": archive(own, comment=b"comment")[:-2],
        "stored jar at the end": archive(own, Entry("inner.zip", archive(broken), method=0)),
        "little junk": plain + b"j" * 100,
        "much junk": plain + b"j" * 70000,
        "empty file": b"",
        "html": b"<html>404</html>",
        "truncated": plain[:-30],
        "front cut off": plain[10:],
        "corrupt directory": plain.replace(b"PK\1\2", b"PK\1\0"),
        **{f"named {i}": changed(name=name) for i, name in enumerate(
            ["p\\A.class", "/p/A.class", "./p/A.class", "p/a.class", "p.A.class", "p/A.class/", "q/p/A.class"])},
        "slash after plain": archive(own, dataclasses.replace(broken, name="p/A.class/")),
        "wrong crc": changed(crc=1),
        "wrong crc, stored": changed(crc=1, method=0),
        "local name differs": changed(local_name=b"other"),
        "local header corrupt": changed(local_signature=b"PK\0\0"),
        "not in the directory": archive(Entry("x"), dataclasses.replace(own, listed=False)),
        "size too small": changed(size=size - 10),
        "size too large": changed(size=size + 10),
        "size too small, stored": changed(size=size - 10, method=0),
        "size too large, stored": changed(size=size + 10, method=0),
        "corrupt stream": changed(packed=b"\xff" * 50),
        "corrupt class": archive(broken),
        "name not utf-8": beside(b"\xff"),
        "flagged name not utf-8": beside(b"\xff", flags=0x800),
        "unflagged utf-8 name": beside("\u4e2d"),
        "flagged control byte": beside("a\x01", flags=0x800),
        "unicode path field": changed(extra=unicode_path),
        "entry comment not utf-8": beside(comment=b"\xff"),
        "encrypted": beside(flags=1),
        "bzip2": beside(method=12),
        "extra field overruns": beside(extra=struct.pack("<2H", 0x9999, 50)),
        "extra field padded": beside(extra=b"\0"),
        "manifest malformed": with_manifest("Manifest-Version: 1.0\nnonsense\n\n"),
        "manifest malformed, lower case": with_manifest("nonsense\n\n", name=MANIFEST.lower()),
        "manifest malformed, class path": with_manifest("Class-Path: x.jar\nnonsense\n\n"),
        "manifest with a bom": with_manifest("\ufeffManifest-Version: 1.0\n\n"),
        "manifest line too long": with_manifest(f"A: {'x' * 600}\n\n"),
        "manifest line just fits": with_manifest(f"A: {'x' * 508}\n\n"),
        "manifest section unnamed": with_manifest("A: b\n\nC: d\n\n"),
        "manifest last line unended": with_manifest("A: b\rnonsense"),
        "manifest corrupt": archive(Entry(MANIFEST, b"A: b\n\n", packed=b"\xff\xff"), own),
        **{f"versioned {release}": versioned(release) for release in (7, 8, 9, "09", 11, 17, 99)},
        "versioned, any case": versioned(9, "multi-release: TRUE"),
        "versioned, trailing space": versioned(9, "Multi-Release: true "),
        "versioned, undeclared": versioned(9, "A: b"),
    }


class Archives(harness.Case):
    def outcome(self, jar, fallback, jdk):
        rows = self.jarclash("links", "--classpath", f"{jar}:{fallback}", "--jdk", jdk, "--no-cache", status=0).stdout
        details = {kind: rest[0] for kind, name, *rest in (row.split("\t") for row in rows.splitlines()) if name == "p.A"}
        if "Unloadable" in details:
            return details["Unloadable"].split(":")[0]
        return "own" if details.get("Winner") == jar.name else "fallback"

    def compare(self, jars):
        """Returns what the first JVM makes of each jar."""
        fallback = self.jar("fallback.jar", {"p/A.class": class_a("fallback")})
        probe = self.jar("probe.jar", compile_java(PROBE))
        for jdk in reversed(JDKS):
            truth = dict(zip(jars, run_java([probe], "Probe", fallback, *jars.values(), jdk=jdk).stdout.split(), strict=True))
            if (jdk / "jre").exists() and "size too large, stored" in truth:
                truth["size too large, stored"] = "ClassNotFoundException"  # Java 8 fails too, under another name
            with self.subTest(jdk=jdk):
                self.assertEqual({name: self.outcome(jar, fallback, jdk) for name, jar in jars.items()}, truth)
        return truth

    def test_odd_archives_are_read_as_the_jvm_reads_them(self):
        truth = self.compare({name: self.write(f"{i}.jar", data) for i, (name, data) in enumerate(odd_archives().items())})
        self.assertEqual(set(truth.values()), {"own", "fallback", "ClassFormatError", "ClassNotFoundException"})

    def test_signatures_are_judged_as_the_jvm_judges_them(self):
        signed = self.jar("signed.jar", {"p/A.class": class_a("own")})
        options = [f"-J{option}" for option in harness.QUICK_JVM] + ["-keystore", self.tmp / "keys", "-storepass", "secret"]
        for tool, *rest in (["keytool", "-genkeypair", "-keyalg", "EC", "-alias", "a", "-dname", "CN=a"], ["jarsigner", signed, "a"]):
            subprocess.run([harness.JDK / "bin" / tool, *options, *rest], check=True, capture_output=True)
        with zipfile.ZipFile(signed) as file:
            entries = {name: file.read(name) for name in file.namelist()}
        changes = {
            "untouched": {},
            "manifest replaced": {MANIFEST: b"Manifest-Version: 1.0\r\n\r\n"},
            "section added": {MANIFEST: entries[MANIFEST] + b"Name: x\r\nA: b\r\n\r\n"},
            "section changed": {MANIFEST: entries[MANIFEST].replace(b"A.class\r\n", b"A.class\r\nA: b\r\n")},
            "class replaced": {"p/A.class": class_a("other")},
            "lone signature file": {MANIFEST: b"Manifest-Version: 1.0\r\n\r\n", "META-INF/A.EC": None},
            "block is junk": {MANIFEST: b"Manifest-Version: 1.0\r\n\r\n", "META-INF/A.EC": b"junk"},
        }
        truth = self.compare({
            name: self.write(f"{name}.jar", archive(*(Entry(*each) for each in (entries | change).items() if each[1])))
            for name, change in changes.items()})
        self.assertEqual([name for name, outcome in truth.items() if outcome == "SecurityException"],
                         ["manifest replaced", "section changed", "class replaced"])


class Limits(harness.Case):
    def damage(self, *paths):
        """Scans beside a sound jar, with little processor time, and returns what is said of damaged jars."""
        sound = self.jar("sound.jar", {"p/A.class": class_a("own")})
        report = self.scan("--classpath", harness.join_classpath([*paths, sound]),
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (10, 10)))
        self.assertGreaterEqual(report["summary"]["classes"], 1)
        return "\n".join(finding["message"] for finding in report["findings"])

    @staticmethod
    def zeros(name, mebibytes):
        packer = zlib.compressobj(9, wbits=-15)
        chunk = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
        return Entry(name, size=mebibytes << 20, packed=chunk * mebibytes + packer.flush())

    def test_a_huge_class_is_refused(self):
        self.assertRegex(self.damage(self.write("big.jar", archive(self.zeros("B.class", 2000)))), r"big\.jar.*B\.class.*limit")

    def test_a_bomb_of_many_classes_is_refused(self):
        bomb = archive(*(self.zeros(f"B{i}.class", 60) for i in range(20)))
        self.assertRegex(self.damage(self.write("bomb.jar", bomb)), r"bomb\.jar.*limit of 100 times")

    def test_a_huge_manifest_is_refused(self):
        self.assertRegex(self.damage(self.write("big.jar", archive(self.zeros(MANIFEST, 500)))), r"big\.jar.*MANIFEST.*limit")

    def test_a_huge_resource_is_no_concern(self):
        self.assertEqual(self.damage(self.write("data.jar", archive(self.zeros("data.bin", 2000)))), "")

    def test_a_size_that_cannot_be_true_damages_only_its_class(self):
        jar = self.write("liar.jar", archive(Entry("B.class", b"x", size=0x7FFFFFFF), Entry("p/A.class", class_a("own"))))
        self.assertIn("Winner\tp.A\tliar.jar", self.jarclash("links", jar, self.jar("z.jar", {"p/A.class": class_a("z")})).stdout)

    def test_a_nested_bomb_is_refused(self):
        war = self.write("app.war", archive(self.zeros("WEB-INF/lib/inner.jar", 900), Entry("WEB-INF/classes/p/A.class", class_a("own"))))
        self.assertRegex(findings(self.scan(war, status=1), "damaged-jar")[0]["message"], "limit of 100 times")

    def test_fifos_and_dangling_links_are_named_and_never_opened(self):
        self.jar("lib/sound.jar", {"p/A.class": class_a("own")})
        os.mkfifo(self.tmp / "lib/pipe.jar")
        (self.tmp / "lib/dangling.jar").symlink_to("nowhere")
        messages = " ".join(finding["message"] for finding in self.scan("lib")["findings"])
        self.assertIn("pipe.jar", messages)
        self.assertIn("dangling.jar", messages)

    def test_a_class_folder_with_a_loop_and_a_fifo_is_read(self):
        folder = harness.write_files(self.tmp / "classes", {"p/A.class": class_a("own")})
        (folder / "p/loop").symlink_to("..")
        os.mkfifo(folder / "p/B.class")
        self.assertEqual(self.scan("--classpath", folder, status=0)["summary"]["classes"], 1)
