import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs the probe in a task: NAMES OUT. */
public class FlinkProbe {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        flink.fromSequence(1, 1).filter(one -> {
            Probe.run(args[0], args[1]);
            return true;
        }).print();
        flink.execute();
    }
}
