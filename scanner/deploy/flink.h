/* The names of the Flink settings that a plan may change. */
#ifndef JARCLASH_DEPLOY_FLINK_H
#define JARCLASH_DEPLOY_FLINK_H

#define FLINK_RESOLVE_ORDER "classloader.resolve-order"
#define FLINK_PATTERNS "classloader.parent-first-patterns"
#define FLINK_PLUGIN_PATTERNS "plugin." FLINK_PATTERNS
#define FLINK_ADDITIONAL ".additional"

#define FLINK_LOGGING "org.slf4j;org.apache.log4j;org.apache.logging;org.apache.commons.logging;ch.qos.logback"
#define FLINK_PLUGIN_DEFAULTS "java.;org.apache.flink.;javax.annotation.;" FLINK_LOGGING

#define ORIGIN_FLINK_DIST "flink-dist, which goes last"

#endif
