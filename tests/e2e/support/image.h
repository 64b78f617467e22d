/* Screenshots, read back for their pixels. */
#ifndef E2E_IMAGE_H
#define E2E_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Pixel {
    uint8_t r, g, b;
} Pixel;

typedef struct Image {
    int width, height;
    Pixel *pixels; /* rows from the top */
} Image;

/* Fails the test unless the file is a PNG. */
Image image_load(const char *path);
void image_free(Image *image);

/* How many pixels pass the test. */
int image_count(const Image *image, bool (*test)(Pixel));

/* How many pixels differ between two images of one size. */
int image_differences(const Image *a, const Image *b);

#endif
