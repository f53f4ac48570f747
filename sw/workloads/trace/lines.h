// The lines of a text file, plain or compressed, read once in constant memory.
#ifndef GFB_WORKLOADS_TRACE_LINES_H
#define GFB_WORKLOADS_TRACE_LINES_H

#include "workloads/workload.h"

// Progress through a set of files, in bytes as they lie on disk.
struct meter {
    const struct progress *progress;
    uint64_t done, total;
};

struct lines {
    const char *path;
    uint64_t number; // of the current line
    char *text;      // the current line, without the white space around it
    size_t length;
    GError *failure;  // the first one; no line is read after it
    char *next, *end; // the text that has been read ahead
    struct line_source *source;
};

// A failure to open or read ends the lines early, and lines_close() reports it.
// `meter` may be NULL.
void lines_open(struct lines *lines, const char *path, struct meter *meter);
bool lines_close(struct lines *lines, GError **error);

// Moves to the next line that is not blank.
bool lines_next(struct lines *lines);

// Keeps a failure that names the file and the current line, and returns false.
bool lines_fail(struct lines *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Fails with "expected `what`, found `found`".
bool lines_expected(struct lines *lines, const char *what, const char *found);

// The start of a user's text, fit to print. The caller frees it.
char *excerpt(const char *text);

#endif
