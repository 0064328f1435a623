/* The most that jarclash reads from a jar. Each is far above anything real; docs/limits.md gives the user's view. */
#ifndef JARCLASH_INPUT_BOUNDS_H
#define JARCLASH_INPUT_BOUNDS_H

enum {
    CLASS_MAX_BYTES = 64 << 20,
    METADATA_MAX_BYTES = 16000000, /* a manifest, signature or service file; also the JVM's limit on the first two */
    DIRECTORY_MAX_BYTES = 256 << 20,
    NESTED_JAR_MAX_BYTES = 1 << 30,
    NESTING_MAX_DEPTH = 4,
    /* All that is read from a jar may inflate to the allowance, plus the ratio times the jar's size on disk. */
    INFLATION_ALLOWANCE_BYTES = 64 << 20,
    INFLATION_MAX_RATIO = 100,
    FOLDER_MAX_ENTRIES = 2000000,
    FOLDER_MAX_DEPTH = 100,
};

#endif
