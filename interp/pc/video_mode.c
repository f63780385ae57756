#include "pc/video_mode.h"

#include "base/memory.h"

// clang-format off
static const VideoMode modes[] = {
    // number   card     width height depth planes rows pages page size aspect
    { 0, 0x01, CARD_EGA,  320, 350,   0,    1,     25,  8,    0x800,    0},
    { 0, 0x03, CARD_EGA,  640, 350,   0,    1,     25,  4,    0x1000,   0},
    { 1, 0x04, CARD_CGA,  320, 200,   2,    1,     25,  1,    0x4000,   213},
    { 2, 0x06, CARD_CGA,  640, 200,   1,    1,     25,  1,    0x4000,   107},
    { 3, 0x08, CARD_PCJR, 160, 200,   4,    1,     25,  8,    0x4000,   427},
    { 4, 0x04, CARD_PCJR, 320, 200,   2,    1,     25,  8,    0x4000,   213},
    { 5, 0x09, CARD_PCJR, 320, 200,   4,    1,     25,  4,    0x8000,   213},
    { 6, 0x0a, CARD_PCJR, 640, 200,   2,    2,     25,  4,    0x8000,   107},
    { 7, 0x0d, CARD_EGA,  320, 200,   4,    4,     25,  8,    0x2000,   213},
    { 8, 0x0e, CARD_EGA,  640, 200,   4,    4,     25,  4,    0x4000,   107},
    { 9, 0x10, CARD_EGA,  640, 350,   4,    4,     25,  2,    0x8000,   187},
    {11, 0x11, CARD_VGA,  640, 480,   1,    1,     30,  1,    0x10000,  256},
    {12, 0x12, CARD_VGA,  640, 480,   4,    4,     30,  1,    0x10000,  256},
    {13, 0x13, CARD_VGA,  320, 200,   8,    1,     25,  1,    0x10000,  213},
    // WIDTH leads to these, which have the small font.
    { 0, 0x01, CARD_EGA,  320, 350,   0,    1,     43,  8,    0x1000,   0},
    { 0, 0x03, CARD_EGA,  640, 350,   0,    1,     43,  4,    0x2000,   0},
    { 0, 0x01, CARD_EGA,  320, 400,   0,    1,     50,  8,    0x1000,   0},
    { 0, 0x03, CARD_EGA,  640, 400,   0,    1,     50,  4,    0x2000,   0},
    { 9, 0x10, CARD_EGA,  640, 350,   4,    4,     43,  2,    0x8000,   187},
    {11, 0x11, CARD_VGA,  640, 480,   1,    1,     60,  1,    0x10000,  256},
    {12, 0x12, CARD_VGA,  640, 480,   4,    4,     60,  1,    0x10000,  256},
};
// clang-format on

const VideoMode *video_mode_find(int number, int columns) {
    for (const VideoMode *mode = modes; mode < modes + COUNT_OF(modes); mode++)
        if (mode->number == number && (number || mode->width == 8 * columns))
            return mode;
    return NULL;
}

const VideoMode *video_mode_with_rows(const VideoMode *like, int rows) {
    for (const VideoMode *mode = modes; mode < modes + COUNT_OF(modes); mode++)
        if (mode->number == like->number && mode->width == like->width && mode->rows == rows)
            return mode;
    return NULL;
}

const VideoMode *video_mode_with_columns(const VideoMode *like, int columns) {
    // By the number of the mode that is left.
    static const int narrow[] = {0, 1, 1, 5, 4, 5, 4, 7, 7, 1, 0, 13, 13, 13};
    static const int wide[] = {0, 2, 2, 6, 6, 6, 6, 8, 8, 9, 0, 11, 12, 12};
    if (like->width == 8 * columns)
        return like;
    int number = columns == 20 ? 3 : (columns == 80 ? wide : narrow)[like->number];
    const VideoMode *mode = video_mode_find(number, columns);
    const VideoMode *as_high = video_mode_with_rows(mode, like->rows);
    return as_high ? as_high : mode;
}

unsigned char video_pack(const VideoMode *mode, const unsigned char *pixels, int count, int plane) {
    int bits = mode->depth / mode->planes, byte = 0;
    for (int i = 0; i < count; i++)
        byte |= (pixels[i] >> plane & ((1 << bits) - 1)) << (8 - bits * (i + 1));
    return (unsigned char)byte;
}

unsigned char video_unpack(const VideoMode *mode, const unsigned char *bytes, int stride, int x) {
    int bits = mode->planes > 1 ? 1 : mode->depth, at = x * bits, colour = 0;
    for (int plane = 0; plane < mode->planes; plane++)
        colour |= (bytes[plane * stride + at / 8] >> (8 - bits - at % 8) & ((1 << bits) - 1))
                  << plane;
    return (unsigned char)colour;
}

// The EGA's 64 colours have two bits for each gun, in the order r g b R G B.
static Rgb ega_colour(int number) {
    unsigned char guns[3];
    for (int i = 0; i < 3; i++)
        guns[i] = (unsigned char)((number >> i & 1) * 0xaa + (number >> (i + 3) & 1) * 0x55);
    return (Rgb){guns[2], guns[1], guns[0]};
}

// The monitor made brown of dark yellow.
Rgb video_cga_colour(int number) {
    return ega_colour(number == 6 ? 20 : (number & 7) | (number & 8 ? 56 : 0));
}

void video_cga_palette(Rgb *palette, int background, bool is_second, bool is_bright) {
    palette[0] = video_cga_colour(background);
    for (int i = 1; i < 4; i++)
        palette[i] = video_cga_colour(2 * i + is_second + 8 * is_bright);
}

// The VGA has six bits for each gun.
static Rgb vga_colour(int red, int green, int blue) {
    return (Rgb){(unsigned char)(red * 255 / 63), (unsigned char)(green * 255 / 63),
                 (unsigned char)(blue * 255 / 63)};
}

bool video_mode_colour(const VideoMode *mode, int number, Rgb *colour) {
    bool is_vga = mode->card == CARD_VGA, is_ega = mode->height >= 350;
    if (number & ~(is_vga ? 0x3f3f3f : is_ega ? 63 : 15))
        return false;
    *colour = is_vga   ? vga_colour(number & 63, number >> 8 & 63, number >> 16)
              : is_ega ? ega_colour(number)
                       : video_cga_colour(number);
    return true;
}

// After the usual 16, the VGA has 16 greys and nine circles of 24 hues, from blue through red and
// green. A circle has five levels for a gun, which rises through them, stays, falls and stays.
static void add_vga_colours(Rgb *palette) {
    static const char greys[] = {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63};
    static const char circles[][5] = {
        {0, 16, 31, 47, 63}, {31, 39, 47, 55, 63}, {45, 49, 54, 58, 63},
        {0, 7, 14, 21, 28},  {14, 17, 21, 24, 28}, {20, 22, 24, 26, 28},
        {0, 4, 8, 12, 16},   {8, 10, 12, 14, 16},  {11, 12, 13, 15, 16}};
    static const unsigned char wave[24] = {0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 2, 1};
    for (int i = 0; i < 16; i++)
        palette[16 + i] = vga_colour(greys[i], greys[i], greys[i]);
    for (int i = 0; i < 9 * 24; i++) {
        const char *level = circles[i / 24];
        palette[32 + i] =
            vga_colour(level[wave[i % 24]], level[wave[(i + 16) % 24]], level[wave[(i + 8) % 24]]);
    }
}

void video_mode_palette(const VideoMode *mode, Rgb *palette) {
    static const int two[] = {0, 15}, four[] = {0, 11, 13, 15};
    int count = video_mode_colours(mode);
    for (int i = 0; i < count; i++)
        palette[i] = video_cga_colour(count == 2 ? two[i] : count == 4 ? four[i] : i < 16 ? i : 0);
    if (count == 256)
        add_vga_colours(palette);
}
