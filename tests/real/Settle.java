import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import jdk.internal.org.objectweb.asm.*;

/** Reads rows of `links` that lie in the oracle's blind spots, and prints those that this JVM does not bear out. It
 * runs on the real classpath with the verifier on, and initialises no class. */
public class Settle {
    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in)).lines().filter(row -> !holds(row.split("\t"))).forEach(System.out::println);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    /** Listing a class's fields links it first. */
    private static boolean failsToLink(String name) {
        try {
            load(name).getFields();
            return false;
        } catch (ClassNotFoundException | LinkageError failure) {
            return true;
        }
    }

    private static boolean isAbsent(String name) {
        try {
            load(name);
            return false;
        } catch (ClassNotFoundException absent) {
            return true;
        }
    }

    /** The oracle does not load the interface that a call site returns. */
    private static boolean makesLambda(String caller, String type) throws IOException {
        boolean[] found = {false};
        new ClassReader(caller).accept(new ClassVisitor(Opcodes.ASM8) {
            @Override public MethodVisitor visitMethod(int access, String name, String descriptor, String s, String[] x) {
                return new MethodVisitor(Opcodes.ASM8) {
                    @Override public void visitInvokeDynamicInsn(String n, String site, Handle h, Object... more) {
                        found[0] |= Type.getReturnType(site).getClassName().equals(type);
                    }
                };
            }
        }, 0);
        return found[0];
    }

    private static boolean is(java.lang.reflect.Method method, String member) {
        return member.equals(method.getName() + ":" + Type.getMethodDescriptor(method));
    }

    private static boolean leavesOpen(Class<?> concrete, String member) {
        for (Class<?> at = concrete; at != null; at = at.getSuperclass()) {
            for (var method : at.getDeclaredMethods()) {
                if (is(method, member)) return Modifier.isAbstract(method.getModifiers());
            }
        }
        return false;
    }

    private static boolean holds(String[] row) {
        String[] target = (row[2] + "#").split("#", -1);
        try {
            return switch (row[0]) {
                case "Unloadable" -> isAbsent(row[1]);
                case "VerifyError" -> failsToLink(row[1]);
                case "NoClassDefFoundError" -> isAbsent(target[0]) && (failsToLink(row[1]) || makesLambda(row[1], target[0]));
                case "InstantiationError" -> Modifier.isAbstract(load(target[0]).getModifiers());
                case "IllegalAccessError" -> !load(target[0]).getModule().isExported(load(target[0]).getPackageName());
                case "AbstractMethodError" -> leavesOpen(load(row[1]), target[1]);
                case "IncompatibleClassChangeError" ->
                    Arrays.stream(load(row[1]).getMethods()).filter(method -> method.isDefault() && is(method, target[1])).count() > 1;
                default -> false;
            };
        } catch (ClassNotFoundException | IOException absent) {
            return false;
        } catch (LinkageError unreadable) {
            // Reflection loads every type of every signature, so it cannot judge such a class.
            return true;
        }
    }
}
