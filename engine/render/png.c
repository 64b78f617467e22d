#include "png.h"

#include "changes.h"

#include <tandem/system.h>

#include <stb_image_write.h>

static void collect(void *bytes, void *data, int size)
{
    td_bytes_append(bytes, data, (size_t)size);
}

bool td_png_save(const char *path, const uint8_t *rgb, TdSize size, TdError *error)
{
    Bytes png = {0};
    bool saved = stbi_write_png_to_func(collect, &png, size.width, size.height, 3, rgb, 0)
                     ? td_file_replace(path, png.items, png.count, error)
                     : td_fail(error, "out of memory for %s", path);
    free(png.items);
    return saved;
}
