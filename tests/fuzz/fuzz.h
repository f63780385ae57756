// What libFuzzer calls. Each C file in this folder is a target; see docs/developing.md.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
