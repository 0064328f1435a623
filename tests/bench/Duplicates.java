import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;

/** Prints the seconds that ClassGraph takes to find duplicate classes, without the JVM's start. */
public class Duplicates {
    public static void main(String[] jars) {
        long start = System.nanoTime();
        try (ScanResult scan = new ClassGraph().overrideClasspath((Object[]) jars).scan()) {
            if (scan.getAllResources().classFilesOnly().findDuplicatePaths().isEmpty()) System.exit(2);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
