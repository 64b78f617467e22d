#include "record/library.h"

#include "record/bytes.h"
#include "record/files.h"
#include "record/names.h"
#include "record/peek.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

bool library_path(const char *folder, const char *name, char path[RECORDING_PATH_MAX],
                  TdError *error)
{
    size_t length = strlen(folder);
    const char *slash = length > 0 && folder[length - 1] != '/' ? "/" : "";
    if (snprintf(path, RECORDING_PATH_MAX, "%s%s%s", folder, slash, name) >= RECORDING_PATH_MAX)
        return td_fail(error, "the path of %s is longer than %d bytes", name,
                       RECORDING_PATH_MAX - 1);
    return true;
}

static void set_name(LibraryEntry *entry, const char *name)
{
    snprintf(entry->name, sizeof entry->name, "%s", name);
    entry->automatic = name_form(name, &entry->origin.purpose) == NAME_AUTOMATIC;
}

static bool read_entry(DIR *folder, const char *name, LibraryEntry *entry)
{
    struct stat status;
    if (name[0] == '.' || strlen(name) >= LIBRARY_NAME_MAX || !name_has_recording_suffix(name) ||
        fstatat(dirfd(folder), name, &status, 0) != 0 || !S_ISREG(status.st_mode))
        return false;
    *entry = (LibraryEntry){
        .bytes = (uint64_t)status.st_size,
        /* Unsigned, so that an absurd date wraps rather than overflows. */
        .modified = (int64_t)((uint64_t)status.st_mtim.tv_sec * TD_SECOND +
                              (uint64_t)status.st_mtim.tv_nsec),
    };
    set_name(entry, name);
    return true;
}

static int newest_first(const void *left, const void *right)
{
    const LibraryEntry *a = left;
    const LibraryEntry *b = right;
    if (a->modified != b->modified)
        return a->modified > b->modified ? -1 : 1;
    return strcmp(b->name, a->name);
}

static void keep_newest(Listing *listing)
{
    if (listing->count > 0)
        qsort(listing->entries, listing->count, sizeof(LibraryEntry), newest_first);
    if (listing->count > LIBRARY_MAX_FILES)
        listing->count = LIBRARY_MAX_FILES;
}

static void append_entry(Listing *listing, size_t *capacity, const LibraryEntry *entry)
{
    if (listing->count == *capacity && *capacity > LIBRARY_MAX_FILES)
        keep_newest(listing);
    listing->entries = GROW(LibraryEntry, listing->entries, listing->count, capacity);
    listing->entries[listing->count++] = *entry;
}

bool library_list(const char *folder, Listing *listing, TdError *error)
{
    *listing = (Listing){0};
    DIR *directory = opendir(folder);
    if (!directory)
        return errno == ENOENT || td_fail(error, "cannot list %s: %s", folder, strerror(errno));
    size_t capacity = 0;
    for (const struct dirent *file = readdir(directory); file; file = readdir(directory)) {
        LibraryEntry entry;
        if (read_entry(directory, file->d_name, &entry))
            append_entry(listing, &capacity, &entry);
    }
    closedir(directory);
    keep_newest(listing);
    return true;
}

void listing_free(Listing *listing)
{
    free(listing->entries);
    *listing = (Listing){0};
}

static void look_into(const char *folder, LibraryEntry *entry, bool thorough)
{
    char path[RECORDING_PATH_MAX];
    entry->condition = CONDITION_UNREADABLE;
    if (!library_path(folder, entry->name, path, NULL))
        return;
    entry->condition = peek_recording(path, thorough, &entry->origin, &entry->summary);
    if (entry->condition != CONDITION_COMPLETE && files_being_written(path))
        entry->condition = CONDITION_RECORDING;
}

void library_describe(const char *folder, LibraryEntry *entry)
{
    look_into(folder, entry, false);
}

void library_check(const char *folder, LibraryEntry *entry)
{
    look_into(folder, entry, entry->bytes <= LIBRARY_CHECKED_BYTES);
    entry->checked = true;
}

static bool made_by_play(const LibraryEntry *entry)
{
    return entry->origin.purpose == PURPOSE_MATCH || entry->origin.purpose == PURPOSE_SWARM;
}

bool library_latest_played(const char *folder, char path[RECORDING_PATH_MAX], TdError *error)
{
    Listing listing;
    if (!library_list(folder, &listing, error))
        return false;
    const LibraryEntry *latest = NULL;
    for (size_t i = 0; i < listing.count && !latest; i++) {
        LibraryEntry *entry = &listing.entries[i];
        if (made_by_play(entry)) /* by its name, which spares opening the others */
            library_describe(folder, entry);
        bool playable =
            entry->condition >= CONDITION_COMPLETE && entry->condition <= CONDITION_DAMAGED;
        if (playable && made_by_play(entry))
            latest = entry;
    }
    bool found = latest ? library_path(folder, latest->name, path, error)
                        : td_fail(error, "there is no recorded match in %s yet", folder);
    listing_free(&listing);
    return found;
}

static bool move_entry(const char *folder, LibraryEntry *entry, const char *name, TdError *error)
{
    char from[RECORDING_PATH_MAX];
    char to[RECORDING_PATH_MAX];
    if (strcmp(name, entry->name) == 0)
        return true;
    if (!library_path(folder, entry->name, from, error) || !library_path(folder, name, to, error))
        return false;
    if (files_being_written(from))
        return td_fail(error, "%s is still being recorded", entry->name);
    if (!files_rename_new(from, to, error))
        return false;
    set_name(entry, name);
    return true;
}

bool library_keep(const char *folder, LibraryEntry *entry, bool keep, TdError *error)
{
    NameForm form = name_form(entry->name, NULL);
    if (form == NAME_CHOSEN && !keep)
        return td_fail(error, "a recording with a name of its own is always kept");
    if (form == NAME_CHOSEN || keep == (form == NAME_KEPT))
        return true;
    char name[LIBRARY_NAME_MAX];
    size_t stem = strlen(entry->name) - strlen(keep ? RECORDING_SUFFIX : KEPT_SUFFIX);
    snprintf(name, sizeof name, "%.*s%s", (int)stem, entry->name,
             keep ? KEPT_SUFFIX : RECORDING_SUFFIX);
    return move_entry(folder, entry, name, error);
}

static bool check_characters(const char *name, TdError *error)
{
    if (name[0] == '\0')
        return td_fail(error, "the name is empty");
    if (name[0] == '.')
        return td_fail(error, "a name cannot start with a dot");
    for (const char *at = name; *at; at++)
        if (*at == '/' || (unsigned char)*at < ' ' || *at == 0x7f)
            return td_fail(error, "a name cannot hold a slash or a control character");
    return true;
}

bool library_rename(const char *folder, LibraryEntry *entry, const char *name, TdError *error)
{
    char full[LIBRARY_NAME_MAX];
    const char *suffix = name_has_recording_suffix(name) ? "" : RECORDING_SUFFIX;
    if (!check_characters(name, error))
        return false;
    if (snprintf(full, sizeof full, "%s%s", name, suffix) >= LIBRARY_NAME_MAX)
        return td_fail(error, "the name is longer than %d bytes", LIBRARY_NAME_MAX - 1);
    if (strcmp(full, entry->name) != 0 && name_form(full, NULL) == NAME_AUTOMATIC)
        return td_fail(error, "that is an automatic name, so the recording would not be kept");
    return move_entry(folder, entry, full, error);
}

bool library_delete(const char *folder, const LibraryEntry *entry, TdError *error)
{
    char path[RECORDING_PATH_MAX];
    return library_path(folder, entry->name, path, error) && files_remove_unused(path, error);
}
