/* A file that appears whole or not at all, for exports. It is written under a hidden name beside
 * its own, which keeps the extension. "-", a pipe or a device is written to directly. */
#ifndef RECORD_OUTPUT_H
#define RECORD_OUTPUT_H

#include "record/facts.h"

#include <stdio.h>

typedef struct OutputFile {
    FILE *file;
    const char *path;
    char draft[RECORDING_PATH_MAX]; /* where it is until it is done; "" if written directly */
    bool force;
} OutputFile;

/* Fails if the file exists, unless forced; and always if it is `source`, which may be NULL. The
 * path must last until the end. */
bool output_open(OutputFile *output, const char *path, const char *source, bool force,
                 TdError *error);

/* Returns false, naming the cause, once a write has failed. Call it right after writing. */
bool output_check(const OutputFile *output, TdError *error);

/* Ends it: gives the file its name if `keep`, and otherwise removes it. Returns whether the file is
 * now there. */
bool output_close(OutputFile *output, bool keep, TdError *error);

#endif
