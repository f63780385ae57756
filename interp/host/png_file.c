#include "host/png_file.h"

#include "host/library.h"
#include "pc/frame.h"

#if HAS_PNG

#include <png.h>

#define IMPORTS(X) X(png_image_write_to_stdio)

typedef struct {
    IMPORTS(LIBRARY_POINTER)
} Libpng;

static bool load(Libpng *png) {
    return library_load("png16", PNG_LIBPNG_VER_SONUM, IMPORTS(LIBRARY_NAME), png);
}

bool png_file_is_possible(void) {
    return load(&(Libpng){0});
}

bool png_file_write(const Screen *screen, FILE *file) {
    Libpng png;
    Frame frame = {0};
    frame_update(&frame, screen, 0);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame.width,
                       .height = (png_uint_32)frame.height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = (png_uint_32)frame.colours};
    bool written =
        load(&png) && png.png_image_write_to_stdio(&image, file, 0, frame.pixels, 0, frame.palette);
    frame_free(&frame);
    return written;
}

#else

bool png_file_is_possible(void) {
    return false;
}

bool png_file_write(const Screen *screen, FILE *file) {
    (void)screen, (void)file;
    return false;
}

#endif
