import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.ToolProvider;

/**
 * Keeps one warm javac for a whole test run. Each input line is javac's arguments, separated by tabs. The answer is a
 * line holding the exit status and the size of javac's output in bytes, then that output.
 */
public class CompileServer {
    public static void main(String[] ignored) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, output, output, line.split("\t"));
            System.out.print(status + " " + output.size() + "\n");
            output.writeTo(System.out);
            System.out.flush();
        }
    }
}
