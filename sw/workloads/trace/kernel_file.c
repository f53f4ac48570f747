#include "workloads/trace/kernel_file.h"

#include "workloads/trace/forms.h"

#include <inttypes.h>

enum {
    NEWEST_TRACER = 6,
    DEFAULT_TARGET = 70,
};

bool kernel_file_end_block(struct kernel_file *file, uint32_t number) {
    file->next_block = (uint64_t)number + 1;
    return store_end_block(file->store, number, &file->lines.failure);
}

// A tracer may leave thread blocks out, but an unbroken run that stops short is a cut file.
static bool check_complete(struct kernel_file *file) {
    const struct kernel *kernel = &file->launch.kernel;
    if (kernel->blocks == 0)
        return lines_fail(&file->lines, "the kernel has no instructions");
    if (kernel->blocks == file->next_block && kernel->blocks < kernel->grid_blocks)
        return lines_fail(&file->lines,
                          "the file is cut off after %" PRIu64 " of the grid's %" PRIu64
                          " thread blocks; to run just these, lower its '-grid dim'",
                          kernel->blocks, kernel->grid_blocks);
    return true;
}

static bool read_body(struct kernel_file *file) {
    const struct header *header = &file->header;
    struct kernel *kernel = &file->launch.kernel;
    *kernel = (struct kernel){
        .name = header->name,
        .grid_blocks = header->grid_blocks,
        .warps_per_block = (uint32_t)((header->block_threads + WARP_LANES - 1) / WARP_LANES),
        .registers_per_thread = (uint32_t)header->registers,
        .shared_bytes = (uint32_t)header->shared_bytes,
    };
    file->forms = forms_create(header, file->survey->unknown_opcodes);
    store_begin_kernel(file->store, kernel, &file->launch.place);
    bool read = g_ascii_isdigit(*file->lines.text) ? raw_read(file) : grouped_read(file);
    store_end_kernel(file->store, forms_operations(file->forms));
    forms_destroy(file->forms);
    return read && check_complete(file);
}

bool kernel_file_read(struct workload *workload, const char *path, struct survey *survey,
                      uint64_t *id, GError **error) {
    struct kernel_file file = {
        .header = {.name = "kernel", .id = *id, .target = DEFAULT_TARGET},
        .survey = survey,
        .store = workload->store,
    };
    lines_open(&file.lines, path, &survey->meter);
    if (header_read(&file.header, &file.lines, workload->names))
        read_body(&file);
    if (!lines_close(&file.lines, error))
        return false;

    const struct kernel *kernel = &file.launch.kernel;
    if (file.header.version > NEWEST_TRACER)
        workload_warn(workload, "%s: tracer version %" PRIu64 " is read as version %d", path,
                      file.header.version, NEWEST_TRACER);
    if (kernel->blocks < kernel->grid_blocks)
        workload_warn(workload,
                      "%s: has only %" PRIu64 " of the grid's %" PRIu64
                      " thread blocks; the rest were not recorded",
                      path, kernel->blocks, kernel->grid_blocks);
    g_array_append_val(workload->launches, file.launch);
    *id = file.header.id;
    return true;
}
