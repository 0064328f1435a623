"""A jar large enough for several threads to parse gives what one thread gives."""

import zipfile

from harness import Case, compile_java, write_files

CALLERS = 4000
BASE = "package lib; public class Base { protected int count; public static Base make(%s) { return null; } }"
CALLER = """package app; public class C0000 extends lib.Base implements Runnable {
    public void run() { count += make(new String[0]) == null ? 1 : 0; }
    lib.Base widen(lib.Derived value) { return value; }
}"""


class SplitJars(Case):
    def setUp(self):
        super().setUp()
        built_against = compile_java(BASE % "String[] names", "package lib; public class Derived extends Base {}")
        template = compile_java(CALLER, against=[built_against])["app/C0000.class"]
        self.callers = {f"app/C{i:04}.class": template.replace(b"C0000", b"C%04d" % i) for i in range(CALLERS)}
        self.library = self.jar("lib.jar", compile_java(BASE % "", "package lib; public class Derived {}"))

    def assert_threads_agree(self, *paths):
        alone, together = (self.jarclash("links", "-v", "--no-cache", "-j", jobs, *paths).stdout for jobs in (1, 8))
        self.assertEqual(alone.count("NoSuchMethodError"), CALLERS)
        self.assertEqual(alone.count("VerifyError"), CALLERS)
        self.assertTrue(alone == together)

    def test_a_jar(self):
        self.assert_threads_agree(self.jar("app.jar", self.callers), self.library)

    def test_a_folder_of_classes(self):
        self.assert_threads_agree("--classpath", f"{write_files(self.tmp / 'classes', self.callers)}:{self.library}")

    def test_a_nested_jar(self):
        inner = {f"BOOT-INF/lib/{jar.name}": jar.read_bytes() for jar in (self.jar("app.jar", self.callers), self.library)}
        self.assert_threads_agree(self.jar("boot.jar", inner, compression=zipfile.ZIP_STORED))
