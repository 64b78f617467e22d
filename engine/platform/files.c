/* Reading, replacing and locking files, with POSIX calls. */
#include <tandem/system.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct TdFileLock {
    int descriptor;
};

static bool fail_on(TdError *error, const char *verb, const char *path)
{
    return td_fail(error, "cannot %s %s: %s", verb, path, strerror(errno));
}

static char *read_open_file(int file, const char *path, size_t limit, size_t *size, TdError *error)
{
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        td_fail(error, "cannot read %s: not a regular file", path);
        return NULL;
    }
    if ((uintmax_t)facts.st_size > limit) {
        td_fail(error, "cannot read %s: larger than the limit of %zu bytes", path, limit);
        return NULL;
    }
    size_t expected = (size_t)facts.st_size;
    char *bytes = TD_NEW(char, expected + 1);
    while (*size < expected) {
        ssize_t got = read(file, bytes + *size, expected - *size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR) {
            fail_on(error, "read", path);
            free(bytes);
            return NULL;
        }
        *size += got > 0 ? (size_t)got : 0;
    }
    return bytes;
}

char *td_file_read(const char *path, size_t limit, size_t *size, TdError *error)
{
    *size = 0;
    /* Without O_NONBLOCK, a named pipe in the file's place would hang the program. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 && errno == ENOENT)
        return TD_NEW(char, 1);
    if (file < 0) {
        fail_on(error, "read", path);
        return NULL;
    }
    char *bytes = read_open_file(file, path, limit, size, error);
    close(file);
    return bytes;
}

static bool write_all(int file, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = write(file, bytes + done, size - done);
        if (put < 0 && errno != EINTR)
            return false;
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

/* Unlike mkstemp(), this leaves the permissions of a new file to the umask. */
static int create_beside(const char *target, char draft[PATH_MAX])
{
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(draft, PATH_MAX, "%s.%ld-%u.tmp", target, (long)getpid(), attempt) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

bool td_file_replace(const char *path, const void *bytes, size_t size, TdError *error)
{
    char resolved[PATH_MAX], draft[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return td_fail(error, "cannot write %s: not a regular file", path);
    /* A rename would get past the protection of a file that its owner made read-only. */
    if (exists && access(target, W_OK) != 0)
        return fail_on(error, "write", path);
    int file = create_beside(target, draft);
    if (file < 0)
        return fail_on(error, "write", path);
    if (exists)
        (void)fchmod(file, old.st_mode & 0777); /* some file systems have no permissions */

    bool done = write_all(file, bytes, size) && fsync(file) == 0 && rename(draft, target) == 0;
    if (!done) {
        fail_on(error, "write", path);
        unlink(draft);
    }
    close(file);
    return done;
}

static bool wait_for_lock(int file, const char *path, TdNanos patience, TdError *error)
{
    TdNanos deadline = td_now() + patience;
    while (flock(file, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return fail_on(error, "lock", path);
        if (td_now() >= deadline)
            return td_fail(error, "cannot lock %s: another program holds it", path);
        nanosleep(&(struct timespec){.tv_nsec = TD_MILLISECOND}, NULL);
    }
    return true;
}

TdFileLock *td_file_lock(const char *path, TdNanos patience, TdError *error)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        fail_on(error, "lock", path);
        return NULL;
    }
    if (!wait_for_lock(file, path, patience, error)) {
        close(file);
        return NULL;
    }
    TdFileLock *lock = TD_NEW(TdFileLock, 1);
    lock->descriptor = file;
    return lock;
}

void td_file_unlock(TdFileLock *lock)
{
    if (lock)
        close(lock->descriptor);
    free(lock);
}
