/* Folders and locks.
 *
 * Whoever writes a recording holds an exclusive flock() on it, and whoever reads it a shared one.
 * Such a lock goes away with its process, so a crash leaves nothing stale. */
#ifndef RECORD_FILES_H
#define RECORD_FILES_H

#include <tandem/base.h>

/* Makes the folder and those above it. */
bool files_make_folder(const char *folder, TdError *error);

/* What follows the last slash. */
const char *files_base_name(const char *path);

/* 0 for a file that is not there. */
uint64_t files_size(const char *path);

/* Takes a reader's lock if it can be had at once. Returns a descriptor to close, or -1. */
int files_hold(const char *path);

bool files_being_written(const char *path);
bool files_in_use(const char *path); /* being written or read */

/* Removes the file unless somebody is reading or writing it. */
bool files_remove_unused(const char *path, TdError *error);

/* Fails rather than replace a file. */
bool files_rename_new(const char *from, const char *to, TdError *error);

#endif
