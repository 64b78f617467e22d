#include "font.h"

#include "render_fonts.h"

enum { REPLACEMENT = 0xfffd };

void td_face_open(Face *face, TdFont font)
{
    TD_ASSERT((unsigned)font < FONT_COUNT);
    /* The table lists the files in the order of TdFont. */
    int opened = stbtt_InitFont(&face->info, render_fonts[font].bytes, 0);
    TD_ASSERT(opened);
    face->ems_per_unit = stbtt_ScaleForMappingEmToPixels(&face->info, 1);
}

static int next_character(Pen *pen)
{
    static const int least[] = {0x20, 0xa0, 0x800, 0x10000}; /* for each length; no controls */
    int lead = *pen->next++;
    if (lead >= 0x7f && (lead < 0xc2 || lead > 0xf4))
        return REPLACEMENT;
    int following = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    int code = following ? lead & (0x3f >> following) : lead;
    for (int i = 0; i < following; i++) {
        if (pen->next == pen->end || (*pen->next & 0xc0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (*pen->next++ & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[following] || code > 0x10ffff || surrogate ? REPLACEMENT : code;
}

Pen td_pen_start(const Face *face, const uint8_t *text, size_t size, float tracking)
{
    return (Pen){.face = face, .next = text, .end = text + size, .tracking = tracking, .glyph = -1};
}

bool td_pen_advance(Pen *pen)
{
    if (pen->next == pen->end)
        return false;
    const stbtt_fontinfo *info = &pen->face->info;
    int glyph = stbtt_FindGlyphIndex(info, next_character(pen));
    if (pen->glyph >= 0) {
        int kerning = stbtt_GetGlyphKernAdvance(info, pen->glyph, glyph);
        pen->left = pen->right + pen->tracking + (float)kerning * pen->face->ems_per_unit;
    }
    int advance;
    stbtt_GetGlyphHMetrics(info, glyph, &advance, NULL);
    pen->glyph = glyph;
    pen->right = pen->left + (float)advance * pen->face->ems_per_unit;
    return true;
}
