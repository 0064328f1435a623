/* The names of the Spark settings that a plan may change. */
#ifndef JARCLASH_DEPLOY_SPARK_H
#define JARCLASH_DEPLOY_SPARK_H

/* These follow "spark.driver." or "spark.executor.". */
#define SPARK_EXTRA_CLASS_PATH "extraClassPath"
#define SPARK_USER_FIRST "userClassPathFirst"

#define SPARK_JARS "spark.jars"
#define SPARK_SHARED_PREFIXES "spark.sql.hive.metastore.sharedPrefixes"

#endif
