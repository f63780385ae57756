// The files that options ask for: the screen, its picture, the sound, the printout, the recording.
//
// All but the printout are written when the run is over, and a sitting cannot be had again. So each
// is examined before the run starts, and at the end it is asked whether it would now replace a
// listing or the printout.
#pragma once

#include "cli/options.h"
#include "tools/compare/recording.h"

// Whether a file is a listing, which no output may replace.
bool holds_listing(const char *path);
// Whether both lead to one ordinary file. The second may be NULL.
bool is_same_file(const char *path, const char *other);
// Likewise, or to one that is yet to be made.
bool outputs_collide(const char *path, const char *other);

// These return false after saying what is wrong.
// Leaves the file as it is, or absent.
bool output_is_writable(const char *path);
// The picture, the sound and the screen.
bool outputs_write(const Options *options, Workspace *workspace);
bool output_write_recording(const Workspace *workspace, const Recording *recording,
                            const char *path);
