/* A quick look at a recording, for listings. Private to game/record. */
#ifndef RECORD_PEEK_H
#define RECORD_PEEK_H

#include "record/library.h"

/* Checks a small file for damage, and reads only the two ends of a large, complete one.
 * It does not look at locks. */
Condition peek_recording(const char *path, Origin *origin, Summary *summary);

#endif
