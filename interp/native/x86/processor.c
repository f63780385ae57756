#include "native/x86/processor.h"

#ifdef __x86_64__
#include <cpuid.h>

bool processor_runs_native_code(void) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    return ecx & bit_SSE4_1;
}
#else
bool processor_runs_native_code(void) {
    return false;
}
#endif
