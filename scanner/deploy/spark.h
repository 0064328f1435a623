/* The names of the Spark settings that a plan may change. Each follows "spark.driver." or "spark.executor.". */
#ifndef JARCLASH_DEPLOY_SPARK_H
#define JARCLASH_DEPLOY_SPARK_H

#define SPARK_EXTRA_CLASS_PATH "extraClassPath"
#define SPARK_USER_FIRST "userClassPathFirst"

#endif
