"""The target JDK, read from its files."""

import subprocess

import harness
from harness import compile_java, run_java

USER = """package p;
public class User {
    public static void main(String[] a) {
        System.out.println(java.util.List.of("x").toString().repeat(2));
        java.sql.Date.valueOf("2020-01-01");
    }
}"""


class Jdk(harness.Case):
    def setUp(self):
        super().setUp()
        classes = compile_java(USER, release=11)
        # The same length as "repeat", so that the class stays well formed.
        broken = {"p/User.class": classes["p/User.class"].replace(b"repeat", b"absent")}
        self.sound, self.broken = self.jar("sound.jar", classes), self.jar("broken.jar", broken)

    def rows(self, jar, *options, **more):
        return [row.split("\t")[::2] for row in self.jarclash("links", jar, *options, status=0, **more).stdout.splitlines()]

    def test_members_of_the_jdk_are_checked(self):
        self.assertEqual(self.rows(self.sound), [])
        self.assertIn("NoSuchMethodError", run_java([self.broken], "p.User").stderr)
        self.assertEqual(self.rows(self.broken), [["NoSuchMethodError", "java.lang.String#absent:(I)Ljava/lang/String;"]])

    def test_compressed_images_with_fewer_modules_and_no_release_file(self):
        for level in (1, 2):
            home = self.tmp / f"image-{level}"
            subprocess.run([harness.JDK / "bin/jlink", "--add-modules", "java.base", f"--compress={level}:filter=**/String.class,**/module-info.class", "--output", home],
                           check=True, capture_output=True)
            (home / "release").unlink()
            self.assertIn("NoClassDefFoundError: java/sql/Date", run_java([self.sound], "p.User", jdk=home).stderr)
            self.assertEqual(self.rows(self.sound, "--jdk", home), [["NoClassDefFoundError", "java.sql.Date"]])
            self.assertEqual(len(self.rows(self.broken, "--jdk", home)), 2)

    def test_only_modules_that_resolve_by_default_hide_packages(self):
        names = ["org.w3c.dom.Extra", "org.w3c.dom.below.Extra", "sun.nio.ch.Extra", "jdk.incubator.vector.Extra", "sun.jvm.hotspot.Extra"]
        classes = compile_java(*("package %s; public class %s {}" % tuple(name.rsplit(".", 1)) for name in names))
        probe = compile_java("""public class Probe { public static void main(String[] names) {
            for (String name : names) try { Class.forName(name); } catch (Throwable hidden) { System.out.println(name); } } }""")
        jar = self.jar("extra.jar", classes, probe)
        hidden = run_java([jar], "Probe", *names).stdout.split()
        self.assertEqual(hidden, ["org.w3c.dom.Extra", "sun.nio.ch.Extra"])
        found = self.scan("which", "*.Extra", jar, status=0)["classes"]
        self.assertEqual([each["name"] for each in found if each["winners"][0]["jar"] is None], hidden)

    def test_java_8_is_its_boot_jars_and_extensions(self):
        extension = compile_java("package e; public class Ext { public static void f() {} }")
        user = self.jar("user.jar", compile_java("public class U { void g() { e.Ext.f(); } }", against=[extension]))
        root = compile_java("package java.lang; public class Object { public Object() {} }")
        self.jar("jdk8/jre/lib/rt.jar", root)
        self.assertEqual(self.rows(user, "--jdk", "jdk8"), [["NoClassDefFoundError", "e.Ext"]])
        self.jar("jdk8/jre/lib/ext/e.jar", extension)
        for home in ("jdk8", "jdk8/jre"):
            self.assertEqual(self.rows(user, "--jdk", home), [])

    def test_the_java_on_the_path_is_the_default(self):
        (self.tmp / "bin").mkdir()
        (self.tmp / "bin/java").symlink_to(harness.JDK / "bin/java")
        self.assertEqual(len(self.rows(self.broken, env={"JAVA_HOME": None, "PATH": self.tmp / "bin"})), 1)
        self.assertEqual(self.rows(self.broken, env={"JAVA_HOME": None, "PATH": self.tmp}), [])

    def test_a_home_that_cannot_serve_is_exit_2(self):
        self.write("cut/lib/modules", "not an image")
        self.write("old/jre/lib/rt.jar", "not a jar")
        for home, cause in (("nowhere", "no such directory"), (".", "not a JDK"), ("cut", "damaged"), ("old", "damaged")):
            self.assertIn(cause, self.jarclash(self.sound, "--jdk", home, status=2).stderr)
