/* Classes that tell what a jar is, whatever its file is called. A jar's facts list the ones it holds. */
#ifndef JARCLASH_MODEL_LANDMARKS_H
#define JARCLASH_MODEL_LANDMARKS_H

#include <stddef.h>

#define LANDMARK_FLINK_RUNTIME "org/apache/flink/runtime/entrypoint/ClusterEntrypoint"
#define LANDMARK_FLINK_CLIENT "org/apache/flink/client/cli/CliFrontend"
#define LANDMARK_SPARK_HIVE "org/apache/spark/sql/hive/client/HiveClientImpl"
#define LANDMARK_SPARK_CORE "org/apache/spark/SparkContext"
#define LANDMARK_HADOOP_COMMON "org/apache/hadoop/conf/Configuration"
#define LANDMARK_HUDI_COMMON "org/apache/hudi/common/table/HoodieTableMetaClient"

/* Slashed names. */
extern const char *const landmarks[];
extern const size_t landmark_count;

#endif
