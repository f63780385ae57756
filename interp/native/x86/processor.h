// Whether the processor is an x86-64 with SSE4.1, which the templates need.
#pragma once

#include <stdbool.h>

bool processor_runs_native_code(void);
