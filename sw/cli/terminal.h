// Results, messages and the progress line. For the main thread only.
#ifndef GFB_CLI_TERMINAL_H
#define GFB_CLI_TERMINAL_H

#include "workloads/workload.h"

// Shows on a terminal only, and only once the work has taken a while.
extern const struct progress terminal_progress;
void terminal_clear_progress(void);

// `text` as valid UTF-8 on one line, with no control characters. The caller frees it.
char *printable(const char *text);

// Moves `output` to standard output.
bool terminal_print(GString *output, GError **error);

void terminal_message(const char *prefix, const char *text);
void terminal_warnings(const char *const *warnings);

#endif
