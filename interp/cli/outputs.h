// The files that options ask for: the screen, its picture, the sound, the printout, the recording.
//
// They are written when the run is over, and a sitting cannot be had again. So each is examined
// before the run starts, and whether it would replace a listing is asked once more at the end.
#pragma once

#include "cli/options.h"
#include "tools/compare/recording.h"

// Whether a file is a listing, which no output may replace.
bool holds_listing(const char *path);

// These return false after saying what is wrong.
// Leaves the file as it is, or absent.
bool output_is_writable(const char *path);
// The picture, the sound and the screen.
bool outputs_write(const Options *options, Workspace *workspace);
bool output_write_recording(const Recording *recording, const char *path);
