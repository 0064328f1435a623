#include "cli/suggest.h"

#include "base/text.h"

#include <ctype.h>

enum { WORD_MAX_BYTES = 32, SHORTEST_PREFIX = 3, LETTERS_PER_SLIP = 3 };

/* Letters added, dropped, changed or swapped with a neighbour. Case does not count. */
static size_t count_slips(const char *typed, const char *meant) {
    size_t rows = strlen(typed), columns = strlen(meant), slips[WORD_MAX_BYTES + 1][WORD_MAX_BYTES + 1];
    if (rows > WORD_MAX_BYTES || columns > WORD_MAX_BYTES) return SIZE_MAX;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            slips[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            size_t changed = slips[i - 1][j - 1] + (tolower((unsigned char)typed[i - 1]) != meant[j - 1]);
            size_t added_or_dropped = MINIMUM(slips[i - 1][j], slips[i][j - 1]) + 1;
            slips[i][j] = MINIMUM(changed, added_or_dropped);
            if (i > 1 && j > 1 && typed[i - 1] == meant[j - 2] && typed[i - 2] == meant[j - 1])
                slips[i][j] = MINIMUM(slips[i][j], slips[i - 2][j - 2] + 1);
        }
    }
    return slips[rows][columns];
}

const char *suggest_nearest(const char *word, const Strings *candidates) {
    const char *nearest = NULL;
    size_t fewest = strlen(word) / LETTERS_PER_SLIP + 1;
    VEC_EACH (candidate, candidates) {
        size_t slips = count_slips(word, *candidate);
        if (strlen(word) >= SHORTEST_PREFIX && text_starts(*candidate, word)) slips = MINIMUM(slips, 1);
        if (slips >= fewest) continue;
        fewest = slips;
        nearest = *candidate;
    }
    return nearest;
}
