#include "support/image.h"

#include "check.h"

#include <string.h>

#ifndef __clang_analyzer__ /* the library's own code is not ours to analyse */
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

Image image_load(const char *path)
{
    Image image = {0};
    image.pixels = (Pixel *)stbi_load(path, &image.width, &image.height, NULL, sizeof(Pixel));
    if (!image.pixels)
        fail_msg("%s: %s", path, stbi_failure_reason());
    return image;
}

void image_free(Image *image)
{
    stbi_image_free(image->pixels);
    *image = (Image){0};
}

int image_count(const Image *image, bool (*test)(Pixel))
{
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += test(image->pixels[i]);
    return count;
}

int image_differences(const Image *a, const Image *b)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int count = 0;
    for (int i = 0; i < a->width * a->height; i++)
        count += memcmp(&a->pixels[i], &b->pixels[i], sizeof(Pixel)) != 0;
    return count;
}
