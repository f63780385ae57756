// BSAVE and BLOAD. A memory image is a mark, then the segment, offset and length as words, then the
// bytes, and an end mark.
#include <errno.h>
#include <math.h>

#include "base/file.h"
#include "io/devices.h"
#include "io/paths.h"
#include "pc/hardware.h"
#include "runtime/builtins.h"

enum { IMAGE_MARK = 0xfd, IMAGE_HEAD_SIZE = 7, IMAGE_SIZE_LIMIT = 1 << 20 };

// An image is named .BAS unless the program says otherwise, so the name alone does not tell.
static bool is_listing(Runtime *runtime, const char *path) {
    if (!runtime->options.holds_listing(path))
        return false;
    Buffer *start = &runtime->devices->text;
    buffer_truncate(start, 0);
    file_read(start, path, IMAGE_HEAD_SIZE);
    return (unsigned char)*buffer_string(start) != IMAGE_MARK;
}

BUILTIN(save_image) {
    int offset = word_from(runtime, args[1]), length = word_from(runtime, args[2]);
    const char *path = path_resolve(runtime, args[0].string, ".BAS", PATH_WRITE);
    path_require_closed(runtime, path);
    if (is_listing(runtime, path))
        runtime_raise(runtime, ERROR_FILE_EXISTS,
                      "BSAVE would replace a listing; give the image a name of its own");
    const int segment = runtime->hardware->segment, words[] = {segment, offset, length};
    Buffer *image = &runtime->devices->text;
    buffer_truncate(image, 0);
    buffer_add_byte(image, IMAGE_MARK);
    for (int i = 0; i < 2 * COUNT_OF(words); i++)
        buffer_add_byte(image, words[i / 2] >> i % 2 * 8 & 0xff);
    for (int i = 0; i < length; i++)
        buffer_add_byte(image, hardware_peek(runtime, segment, offset + i));
    buffer_add_byte(image, END_MARK);
    if (!file_replace(path, image->bytes, image->length))
        raise_system_error(runtime, errno, path);
}

// Without an offset, the image goes back to where it was saved from.
BUILTIN(load_image) {
    bool is_moved = !isnan(args[1].single);
    int offset = is_moved ? word_from(runtime, args[1]) : 0;
    const char *path = path_resolve(runtime, args[0].string, ".BAS", PATH_READ);
    Buffer *image = &runtime->devices->text;
    buffer_truncate(image, 0);
    if (!file_read(image, path, IMAGE_SIZE_LIMIT))
        raise_system_error(runtime, errno, path);
    const unsigned char *bytes = (const unsigned char *)image->bytes;
    if (image->length < IMAGE_HEAD_SIZE || bytes[0] != IMAGE_MARK)
        runtime_raise(runtime, ERROR_BAD_FILE_MODE, "the file was not written by BSAVE");
    int segment = is_moved ? runtime->hardware->segment : bytes[1] | bytes[2] << 8;
    offset = is_moved ? offset : bytes[3] | bytes[4] << 8;
    int length = bytes[5] | bytes[6] << 8;
    for (int i = 0; i < length && i < (int)image->length - IMAGE_HEAD_SIZE; i++)
        hardware_poke(runtime, segment, offset + i, bytes[IMAGE_HEAD_SIZE + i]);
}

const Builtin memory_image_builtins[] = {
    {KEYWORD_BSAVE, FAMILY_GW, ":sww", save_image},
    {KEYWORD_BLOAD, FAMILY_GW, ":sw?", load_image},
    {0},
};
