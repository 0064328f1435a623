/* Sets a key in the text of an engine's configuration file, and keeps everything else. */
#ifndef JARCLASH_DEPLOY_SETTINGS_WRITE_H
#define JARCLASH_DEPLOY_SETTINGS_WRITE_H

#include "deploy/settings.h"

/* The line that sets it, without a line end. */
char *settings_line(Arena *arena, SettingsFormat format, const char *key, const char *value);
/* The whole file with each of the settings made, in its own line ends; it need not exist yet. NULL on failure. */
const char *settings_rewritten(Arena *arena, const char *path, const Settings *settings, Error *error);

#endif
