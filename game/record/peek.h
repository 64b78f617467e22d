/* A quick look at a recording, for listings. Private to game/record. */
#ifndef RECORD_PEEK_H
#define RECORD_PEEK_H

#include "record/library.h"

/* Reads only the two ends of a complete file, unless `thorough`. It does not look at locks. */
Condition peek_recording(const char *path, bool thorough, Origin *origin, Summary *summary);

#endif
