#include "record/output.h"

#include "record/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DRAFT_ATTEMPTS = 100, MAX_EXTENSION = 16 };

static bool cannot_write(const OutputFile *output, TdError *error)
{
    return td_fail(error, "cannot write %s: %s", output->path, strerror(errno));
}

static bool adopt(OutputFile *output, int file, TdError *error)
{
    output->file = file < 0 ? NULL : fdopen(file, "w");
    return output->file || cannot_write(output, error);
}

static int create_draft(OutputFile *output)
{
    const char *name = files_base_name(output->path);
    const char *extension = strrchr(name, '.');
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; attempt < DRAFT_ATTEMPTS && file < 0 && errno == EEXIST; attempt++) {
        int length = snprintf(output->draft, sizeof output->draft, "%.*s.tandem-%ld-%d%.*s",
                              (int)(name - output->path), output->path, (long)getpid(), attempt,
                              MAX_EXTENSION, extension ? extension : "");
        errno = ENAMETOOLONG;
        if (length < RECORDING_PATH_MAX)
            file = open(output->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    return file;
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev &&
           other.st_ino == file->st_ino;
}

bool output_open(OutputFile *output, const char *path, const char *source, bool force,
                 TdError *error)
{
    *output = (OutputFile){.path = path, .force = force};
    if (strcmp(path, "-") == 0)
        return adopt(output, fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), error);
    struct stat existing;
    if (stat(path, &existing) != 0)
        return errno == ENOENT && path[0] ? adopt(output, create_draft(output), error)
                                          : cannot_write(output, error);
    if (is_same_file(&existing, source))
        return td_fail(error, "%s is the recording itself", path);
    if (!S_ISREG(existing.st_mode))
        return adopt(output, open(path, O_WRONLY | O_CLOEXEC), error);
    if (!force)
        return td_fail(error, "%s already exists; --force replaces it", path);
    return adopt(output, create_draft(output), error);
}

bool output_check(const OutputFile *output, TdError *error)
{
    return !ferror(output->file) || cannot_write(output, error);
}

static bool reach_disk(const OutputFile *output, TdError *error)
{
    fflush(output->file);
    if (!output_check(output, error))
        return false;
    /* EINVAL: this file system cannot sync. */
    return !output->draft[0] || fsync(fileno(output->file)) == 0 || errno == EINVAL ||
           cannot_write(output, error);
}

static bool take_name(const OutputFile *output, TdError *error)
{
    if (!output->force)
        return files_rename_new(output->draft, output->path, error);
    return rename(output->draft, output->path) == 0 || cannot_write(output, error);
}

bool output_close(OutputFile *output, bool keep, TdError *error)
{
    keep = keep && reach_disk(output, error);
    if (fclose(output->file) != 0 && keep)
        keep = cannot_write(output, error);
    output->file = NULL;
    if (!output->draft[0])
        return keep;
    keep = keep && take_name(output, error);
    if (!keep)
        unlink(output->draft);
    return keep;
}
