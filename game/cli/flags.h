/* The one table of verbs and flags, from which both the parser and the help work. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/options.h"

typedef enum {
    VALUE_NONE,
    VALUE_WHOLE,
    VALUE_REAL,
    VALUE_TIME,   /* a tick, or M:SS */
    VALUE_CHOICE, /* one of the words in `placeholder`, which '|' separates */
    VALUE_SIZE,
    VALUE_PATH,
} ValueType;

/* A bit for each verb, and one for `replay --take-over`, which takes flags of both. */
typedef uint64_t VerbSet;
enum { TAKE_OVER = 1 << VERB_COUNT };

typedef struct FlagSpec {
    const char *name;
    VerbSet verbs;
    const char *help;
    ValueType type;
    const char *placeholder;
    int64_t least;
    uint64_t most;
} FlagSpec;

typedef enum { FILE_NONE, FILE_OPTIONAL, FILE_REQUIRED } FileUse;

static inline const char *file_placeholder(FileUse use)
{
    return use == FILE_NONE ? "" : use == FILE_OPTIONAL ? " [FILE]" : " FILE";
}

typedef struct VerbSpec {
    const char *name;
    FileUse file;
    const char *help;
    const char *examples;
} VerbSpec;

extern const FlagSpec flag_specs[FLAG_COUNT];
extern const VerbSpec verb_specs[VERB_COUNT];

#endif
