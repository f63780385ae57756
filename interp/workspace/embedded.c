#include "workspace/embedded.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char folder[] = "programs/";

const EmbeddedFile *bundled_file(const char *name, const char *extension) {
    char path[80];
    snprintf(path, sizeof path, "%s%s.%s", folder, name, extension);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (!strcasecmp(file->path, path))
            return file;
    return NULL;
}

const char *bundled_name(const EmbeddedFile *file) {
    return file->path + strlen(folder);
}

int bundled_name_length(const EmbeddedFile *file) {
    const char *extension = strrchr(file->path, '.');
    bool is_program = !strncmp(file->path, folder, strlen(folder)) && !strcmp(extension, ".bas");
    return is_program ? (int)(extension - bundled_name(file)) : 0;
}
