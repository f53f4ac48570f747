#include "cli/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    KEPT_BYTES = 96 << 20, // room for the 64 MiB dictionary of `xz -9`
    HUGE_PAGE_BYTES = 2 << 20,
};

// Each kernel file needs a dictionary, and faulting fresh pages in for it costs as much as the
// decompression. So the heap keeps what is freed, in huge pages where the system has them.
void heap_prepare(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 2 * KEPT_BYTES);
    g_autofree char *kept = g_malloc(KEPT_BYTES);
    madvise(kept + -(uintptr_t)kept % HUGE_PAGE_BYTES, KEPT_BYTES - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
}

void heap_trim(void) {
    malloc_trim(0);
}
