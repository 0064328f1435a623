#include "model/landmarks.h"

#include "base/memory.h"

const char *const landmarks[] = {
    LANDMARK_FLINK_RUNTIME, LANDMARK_FLINK_CLIENT,  LANDMARK_SPARK_HIVE,
    LANDMARK_SPARK_CORE,    LANDMARK_HADOOP_COMMON, LANDMARK_HUDI_COMMON,
};

const size_t landmark_count = COUNT_OF(landmarks);
