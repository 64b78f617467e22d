#ifndef TANDEM_RENDER_PNG_H
#define TANDEM_RENDER_PNG_H

#include <tandem/window.h>

/* Saves RGB rows from the top. The file appears whole, or not at all. */
bool td_png_save(const char *path, const uint8_t *rgb, TdSize size, TdError *error);

#endif
