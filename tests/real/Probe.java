import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.CodeSource;

/** Asks the job's own loader for each class named in a file, and writes "class TAB jar" for those that load. */
public class Probe {
    static void run(String names, String out) throws IOException {
        try (PrintWriter rows = new PrintWriter(out)) {
            for (String name : Files.readAllLines(Paths.get(names))) {
                try {
                    CodeSource source =
                            Class.forName(name, false, Probe.class.getClassLoader()).getProtectionDomain().getCodeSource();
                    boolean ofJdk = source == null || source.getLocation().getProtocol().equals("jrt");
                    rows.println(name + "\t" + (ofJdk ? "JDK" : new File(source.getLocation().getPath()).getName()));
                } catch (ClassNotFoundException | LinkageError | SecurityException unloadable) {
                    // It comes from no jar, so there is nothing to compare.
                }
            }
        }
    }
}
