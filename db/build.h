/* Tells this build of jarclash from any other, whose stored records may be laid out or worked out differently. */
#ifndef JARCLASH_DB_BUILD_H
#define JARCLASH_DB_BUILD_H

#include <stdint.h>

uint64_t build_id(void);

#endif
