/* Finds the word that was probably meant. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

typedef struct Suggestion {
    const char *typed;
    size_t length;    /* of the part of `typed` that counts */
    const char *best; /* NULL while nothing has come close */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *word);

#endif
