#include "workloads/spool.h"

#include "common/error.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    BUFFER_BYTES = 1 << 16
};

struct spool {
    FILE *file; // made by the first write
    char *buffer;
    int failure; // an errno
    uint64_t size;
    char *mapping;
};

struct spool *spool_create(void) {
    return g_new0(struct spool, 1);
}

static void close_file(struct spool *spool) {
    if (spool->file)
        (void)fclose(g_steal_pointer(&spool->file)); // flushed already, or no longer wanted
    g_free(g_steal_pointer(&spool->buffer));
}

void spool_destroy(struct spool *spool) {
    close_file(spool);
    if (spool->mapping)
        munmap(spool->mapping, spool->size);
    g_free(spool);
}

static bool open_file(struct spool *spool) {
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "gfb-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0 || unlink(path) != 0)
        return false;
    spool->file = fdopen(descriptor, "w+");
    spool->buffer = g_malloc(BUFFER_BYTES);
    return spool->file && setvbuf(spool->file, spool->buffer, _IOFBF, BUFFER_BYTES) == 0;
}

void spool_write(struct spool *spool, const void *data, size_t bytes) {
    if (spool->failure || bytes == 0)
        return;
    if ((spool->file || open_file(spool)) && fwrite(data, 1, bytes, spool->file) == bytes)
        spool->size += bytes;
    else
        spool->failure = errno;
}

bool spool_check(const struct spool *spool, GError **error) {
    return !spool->failure ||
           fail(error, "cannot keep a scratch file in %s: %s; set TMPDIR to a folder with room",
                g_get_tmp_dir(), g_strerror(spool->failure));
}

uint64_t spool_size(const struct spool *spool) {
    return spool->size;
}

bool spool_map(struct spool *spool, GError **error) {
    if (spool->file && !spool->failure) {
        void *mapping = MAP_FAILED;
        if (fflush(spool->file) == 0)
            mapping = mmap(NULL, spool->size, PROT_READ, MAP_SHARED, fileno(spool->file), 0);
        if (mapping == MAP_FAILED)
            spool->failure = errno;
        else
            spool->mapping = mapping;
    }
    close_file(spool);
    return spool_check(spool, error);
}

const void *spool_at(const struct spool *spool, uint64_t offset) {
    return spool->mapping ? spool->mapping + offset : NULL;
}

void spool_drop_pages(const struct spool *spool) {
    if (spool->mapping)
        madvise(spool->mapping, spool->size, MADV_DONTNEED);
}
