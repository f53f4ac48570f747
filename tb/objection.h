// How a comparison, a checker or a scenario ends a run that has gone wrong.
#ifndef GFB_TB_OBJECTION_H
#define GFB_TB_OBJECTION_H

#include <glib.h>

G_NORETURN void object(const char *format, ...) G_GNUC_PRINTF(1, 2);

#define REQUIRE(condition, ...) ((condition) ? (void)0 : object(__VA_ARGS__))

struct bench;

// Calls `run`, which may call this again. Returns the text of the objection that ended it, to be
// freed, or NULL.
char *objection_catch(void (*run)(struct bench *bench), struct bench *bench);

#endif
