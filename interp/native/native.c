#include "native/native.h"

Native *native_new(bool eager) {
    (void)eager;
    return NULL;
}

Accelerator native_accelerator(Native *native) {
    return (Accelerator){.context = native};
}

void native_free(Native *native) {
    (void)native;
}

void native_forget(Native *native) {
    (void)native;
}
