#include "pc/video_memory.h"

#include <stddef.h>

enum { EGA_MEMORY = 0xa0000, CGA_MEMORY = 0xb8000, WINDOW_SIZE = 0x8000, BANK_SIZE = 0x2000 };

// The EGA's registers are reached in pairs of ports: one takes an index, and the next the value.
enum { SEQUENCER = 0x3c4, DAC = 0x3c8, CONTROLLER = 0x3ce, CGA_COLOURS = 0x3d9 };
enum { MAP_MASK = 2, READ_MAP = 4 };

static unsigned char *text_byte(Screen *screen, int address) {
    const VideoMode *mode = screen->mode;
    int offset = address - CGA_MEMORY;
    int page = offset / mode->page_size, place = offset % mode->page_size / 2;
    if (offset < 0 || page >= mode->pages || place >= screen->height * screen->width)
        return NULL;
    ScreenCell *cell =
        &screen_page(screen, page)->rows[place / screen->width][place % screen->width];
    return offset % 2 ? &cell->attribute : &cell->character;
}

// The first of the pixels that a byte holds, or NULL. The older cards deal the rows out to two or
// four banks in turn, and show the active page. The PCjr puts the bytes of two planes side by side.
static unsigned char *pixels_at(Screen *screen, int address) {
    const VideoMode *mode = screen->mode;
    bool is_banked = mode->card == CARD_CGA || mode->card == CARD_PCJR;
    int offset = address - (is_banked ? CGA_MEMORY : EGA_MEMORY), within = offset % mode->page_size;
    if (offset < 0 || offset >= (is_banked ? WINDOW_SIZE : mode->pages * mode->page_size))
        return NULL;
    int banks = is_banked ? mode->page_size / BANK_SIZE : 1, bank_size = mode->page_size / banks;
    int x = within % bank_size / (is_banked ? mode->planes : 1) * video_pixels_to_byte(mode);
    int y = x / mode->width * banks + within / bank_size;
    if (y >= mode->height || (is_banked && offset >= mode->page_size))
        return NULL;
    Page *page = is_banked ? screen->active : screen_page(screen, offset / mode->page_size);
    return &page->pixels[y * mode->width + x % mode->width];
}

bool video_peek(Screen *screen, int address, int *byte) {
    const VideoMode *mode = screen->mode;
    const unsigned char *at = mode->depth ? pixels_at(screen, address) : text_byte(screen, address);
    int plane = mode->card == CARD_PCJR ? address : screen->ports.read_plane;
    if (at)
        *byte = mode->depth ? video_pack(mode, at, video_pixels_to_byte(mode), plane % mode->planes)
                            : *at;
    return at;
}

bool video_poke(Screen *screen, int address, int byte) {
    const VideoMode *mode = screen->mode;
    unsigned char *at = mode->depth ? pixels_at(screen, address) : text_byte(screen, address);
    unsigned char packed = (unsigned char)byte;
    if (at && !mode->depth)
        *at = packed;
    if (!at || !mode->depth)
        return at;
    // The planes that the byte does not reach.
    int kept = mode->planes == 1         ? 0
               : mode->card == CARD_PCJR ? 2 >> address % 2
                                         : screen->ports.masked_planes;
    for (int i = 0; i < video_pixels_to_byte(mode); i++)
        at[i] = (at[i] & kept) | (video_unpack(mode, &packed, 0, i) & ~kept);
    return true;
}

// The VGA takes a colour as three bytes, and moves on to the next colour.
static void write_dac(Screen *screen, int byte) {
    VideoPorts *ports = &screen->ports;
    ports->dac_colour = ports->dac_colour >> 8 | (byte & 63) << 16;
    if (++ports->dac_written % 3 == 0)
        video_mode_colour(video_mode_find(13, 0), ports->dac_colour,
                          &screen->palette[ports->dac_written / 3 - 1]);
    ports->dac_written %= 3 * SCREEN_COLOURS;
}

int video_port_in(Screen *screen, int port) {
    if (port != DAC + 1)
        return 0;
    int at = screen->ports.dac_read;
    screen->ports.dac_read = (at + 1) % (3 * SCREEN_COLOURS);
    Rgb colour = screen->palette[at / 3];
    return (at % 3 == 0 ? colour.red : at % 3 == 1 ? colour.green : colour.blue) >> 2;
}

bool video_port_out(Screen *screen, int port, int byte) {
    VideoPorts *ports = &screen->ports;
    if (port == SEQUENCER)
        ports->sequencer_index = byte;
    else if (port == SEQUENCER + 1 && ports->sequencer_index == MAP_MASK)
        ports->masked_planes = ~byte & 15;
    else if (port == CONTROLLER)
        ports->controller_index = byte;
    else if (port == CONTROLLER + 1 && ports->controller_index == READ_MAP)
        ports->read_plane = byte;
    else if (port == DAC - 1)
        ports->dac_read = 3 * byte;
    else if (port == DAC)
        ports->dac_written = 3 * byte;
    else if (port == DAC + 1)
        write_dac(screen, byte);
    else if (port == CGA_COLOURS && screen->mode->number == 1)
        video_cga_palette(screen->palette, byte & 15, byte & 32, byte & 16);
    return port == DAC + 1 || port == CGA_COLOURS;
}
