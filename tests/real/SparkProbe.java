import java.util.Arrays;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs the probe in the driver and in a task: NAMES DRIVER_OUT EXECUTOR_OUT. */
public class SparkProbe {
    public static void main(String[] args) throws Exception {
        Probe.run(args[0], args[1]);
        try (JavaSparkContext spark = new JavaSparkContext()) {
            spark.parallelize(Arrays.asList(1), 1).foreach(one -> Probe.run(args[0], args[2]));
        }
    }
}
