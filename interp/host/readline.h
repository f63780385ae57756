// GNU readline's headers, if they are there. libedit has headers of the same name, but no version.
#pragma once

#include <stdio.h>

#if __has_include(<readline/readline.h>) && !defined(NO_READLINE)
#include <readline/readline.h>
#endif

#if defined(RL_VERSION_MAJOR) && RL_VERSION_MAJOR >= 7
#include <readline/history.h>
#define HAS_READLINE 1
#else
#define HAS_READLINE 0
#endif
