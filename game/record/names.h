/* The names of automatic recordings. */
#ifndef RECORD_NAMES_H
#define RECORD_NAMES_H

#include "record/library.h"

#define RECORDING_SUFFIX ".tdm"
#define KEPT_SUFFIX "_kept" RECORDING_SUFFIX

typedef enum { NAME_CHOSEN, NAME_AUTOMATIC, NAME_KEPT } NameForm;

/* The name for a recording begun this many milliseconds after 1970. */
void name_make(char name[LIBRARY_NAME_MAX], int64_t milliseconds, Purpose purpose);

/* `purpose` may be NULL, and is left alone for a name that the user chose. */
NameForm name_form(const char *name, Purpose *purpose);

/* In any letter case, with something before it. */
bool name_has_recording_suffix(const char *name);

#endif
