#include "record/files.h"

#include "record/facts.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool files_make_folder(const char *folder, TdError *error)
{
    char path[RECORDING_PATH_MAX];
    size_t length = strlen(folder);
    if (length >= sizeof path)
        return td_fail(error, "the folder's path is longer than %zu bytes", sizeof path - 1);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && folder[end] != '/')
            continue;
        memcpy(path, folder, end);
        path[end] = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST)
            return td_fail(error, "cannot make the folder %s: %s", path, strerror(errno));
    }
    return true;
}

const char *files_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

uint64_t files_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* Without O_NONBLOCK, a FIFO of this name would make it wait for ever. */
static int open_to_lock(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

/* A file system without locks fails in another way, and there nothing counts as held. */
static bool held_by_another(int file, int lock)
{
    return file >= 0 && flock(file, lock | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

static void close_if_open(int file)
{
    if (file >= 0)
        close(file);
}

int files_hold(const char *path)
{
    int file = open_to_lock(path);
    if (file >= 0)
        flock(file, LOCK_SH | LOCK_NB);
    return file;
}

static bool would_wait(const char *path, int lock)
{
    int file = open_to_lock(path);
    bool held = held_by_another(file, lock);
    close_if_open(file);
    return held;
}

bool files_being_written(const char *path)
{
    return would_wait(path, LOCK_SH);
}

bool files_in_use(const char *path)
{
    return would_wait(path, LOCK_EX);
}

bool files_remove_unused(const char *path, TdError *error)
{
    int file = open_to_lock(path);
    bool removed = false;
    if (held_by_another(file, LOCK_EX))
        td_fail(error, "%s is in use", files_base_name(path));
    else if (unlink(path) != 0 && errno != ENOENT)
        td_fail(error, "cannot delete %s: %s", files_base_name(path), strerror(errno));
    else
        removed = true;
    close_if_open(file);
    return removed;
}

/* Claims the name with an empty file first. Unlike link(), that works on every file system. */
bool files_rename_new(const char *from, const char *to, TdError *error)
{
    int claim = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST)
        return td_fail(error, "%s already exists", files_base_name(to));
    if (claim < 0)
        return td_fail(error, "cannot make %s: %s", files_base_name(to), strerror(errno));
    close(claim);
    if (rename(from, to) == 0)
        return true;
    td_fail(error, "cannot rename %s: %s", files_base_name(from), strerror(errno));
    unlink(to);
    return false;
}
