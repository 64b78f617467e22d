#include "cli/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report_line(const char *format, ...)
{
    char line[2 * sizeof(TdError) + 4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
    fprintf(stderr, "tandem: %s\n", line);
}

ExitStatus report_failure(const TdError *error)
{
    report_line("%s", error->message);
    return EXIT_FAILED;
}

/* The length of the well-formed UTF-8 sequence that starts here, or 0. */
static size_t sequence_length(const unsigned char *text)
{
    unsigned lead = text[0];
    if (lead < 0x80)
        return 1;
    if (lead < 0xc2 || lead > 0xf4)
        return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    unsigned least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < least || text[1] > most)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    if (!text || !*text) {
        cJSON_AddNullToObject(object, key);
        return;
    }
    char *clean = TD_NEW(char, 3 * strlen(text) + 1);
    for (char *out = clean; *text;) {
        size_t length = sequence_length((const unsigned char *)text);
        out = length ? stpncpy(out, text, length) : stpcpy(out, "\xef\xbf\xbd");
        text += length ? length : 1;
    }
    cJSON_AddStringToObject(object, key, clean);
    free(clean);
}

void json_add_whole(cJSON *object, const char *key, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    cJSON_AddRawToObject(object, key, digits);
}

void json_add_hash(cJSON *object, const char *key, uint64_t hash)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, digits);
}

void json_print(cJSON *object)
{
    char *text = cJSON_PrintUnformatted(object);
    TD_ASSERT(text);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(object);
}
