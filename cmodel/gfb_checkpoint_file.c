#include "gfb_checkpoint.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Several times the checkpoint of the largest block. A longer file fails its checksum.
enum {
    MOST_BYTES = 1 << 20
};

// Returns 0 or an errno.
static int replace(const char *path, const void *bytes, size_t size) {
    char partial[FILENAME_MAX];
    if (snprintf(partial, sizeof partial, "%s.%ld.part", path, (long)getpid()) >=
        (int)sizeof partial)
        return ENAMETOOLONG;
    FILE *file = fopen(partial, "wbx");
    if (!file)
        return errno;
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    int cause = written ? 0 : errno;
    if (fclose(file) != 0 && written)
        cause = errno;
    if (cause == 0 && rename(partial, path) != 0)
        cause = errno;
    if (cause != 0)
        unlink(partial);
    return cause;
}

const char *gfb_checkpoint_save_file(const struct gfb_model *model, const char *path) {
    const size_t size = gfb_checkpoint_size(model);
    void *bytes = malloc(size);
    if (!bytes)
        return strerror(ENOMEM);
    gfb_checkpoint_save(model, bytes);
    const int cause = replace(path, bytes, size);
    free(bytes);
    return cause ? strerror(cause) : NULL;
}

const char *gfb_checkpoint_restore_file(struct gfb_model **model, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return strerror(errno);
    void *bytes = malloc(MOST_BYTES);
    const size_t size = bytes ? fread(bytes, 1, MOST_BYTES, file) : 0;
    const char *problem =
        !bytes || ferror(file) ? strerror(errno) : gfb_checkpoint_restore(model, bytes, size);
    free(bytes);
    (void)fclose(file);
    return problem;
}
