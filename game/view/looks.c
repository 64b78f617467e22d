#include "view/looks.h"

#include "view/view.h"
#include "view_meshes.h"

/* Shape alone tells every kind apart. The colours differ in lightness as well as hue, so that they
 * stay apart under each kind of colour blindness; a test checks that. */
/* clang-format off */
static const Look looks[KIND_COUNT] = {
    /*                        mesh                colour    size   halo  spin   trail  sight */
    [KIND_NONE]           = {"splinter.obj",     0xc48cff, 0.44F, 2.0F,  0,    0,      0, NULL},
    [KIND_PLAYER]         = {"player.obj",       0xd0f3ff, 0.92F, 1.7F,  0,    0,      0, NULL},
    [KIND_WINGMAN]        = {"wingman.obj",      0x38d6ff, 0.86F, 1.9F,  0,    0,      0, NULL},
    [KIND_SHOT]           = {"shot.obj",         0x8fe6ff, 0.27F, 0,     0,    0.04F,  0, NULL},
    [KIND_HOSTILE_SHOT]   = {"hostile_shot.obj", 0xff4a1c, 0.24F, 3.6F,  0,    0.10F,  0, NULL},
    [KIND_PICKUP_LIFE]    = {"life.obj",         0x5cff9d, 0.50F, 2.4F,  1.2F, 0,      0, "EXTRA LIFE"},
    [KIND_PICKUP_SPREAD]  = {"spread.obj",       0xffe066, 0.55F, 2.4F,  1.2F, 0,      0, "SPREAD FIRE"},
    [KIND_PICKUP_COOLANT] = {"coolant.obj",      0x6cb8ff, 0.55F, 2.4F,  1.2F, 0,      0, "COOLANT"},
    [KIND_SWARMER]        = {"swarmer.obj",      0xff408c, 0.56F, 2.0F,  0,    0,      0, NULL},
    [KIND_LANCER]         = {"lancer.obj",       0xff871e, 0.68F, 2.0F,  0,    0,     15, NULL},
    [KIND_SNIPER]         = {"sniper.obj",       0xf6ff3c, 0.68F, 2.0F,  0,    0,     30, NULL},
    [KIND_DODGER]         = {"dodger.obj",       0x35ffab, 0.60F, 2.0F,  7.0F, 0,      0, NULL},
    [KIND_SPLITTER]       = {"splitter.obj",     0xae62e6, 0.95F, 1.8F,  1.1F, 0,      0, NULL},
    [KIND_SPLINTER]       = {"splinter.obj",     0xc48cff, 0.44F, 2.0F,  5.0F, 0,      0, NULL},
    [KIND_LEADER]         = {"leader.obj",       0xffd070, 0.76F, 2.0F,  0,    0,      0, NULL},
    [KIND_TROOPER]        = {"trooper.obj",      0xee322c, 0.58F, 2.0F,  0,    0,      5, NULL},
    [KIND_BULWARK]        = {"bulwark.obj",      0x3c59fb, 0.92F, 1.7F,  0.5F, 0,      0, NULL},
    [KIND_WISP]           = {"wisp.obj",         0xeb81cc, 0.60F, 2.2F, -3.0F, 0,      0, NULL},
    [KIND_BOSS]           = {"boss.obj",         0xff2e63, 2.50F, 1.8F,  0,    0,      0, NULL},
};
/* clang-format on */

int look_mesh(unsigned kind)
{
    return kind < KIND_COUNT ? (int)kind : KIND_NONE;
}

const Look *look_of(unsigned kind)
{
    return &looks[look_mesh(kind)];
}

TdColor view_kind_color(Kind kind)
{
    return td_rgb(look_of(kind)->rgb);
}

static void load_mesh(TdScene *scene, int mesh, const char *name)
{
    const TdAsset *file = td_asset_find(view_meshes, name);
    TD_ASSERT(file);
    TdError error;
    if (!td_scene_mesh(scene, mesh, (const char *)file->bytes, &error))
        td_fatal("%s: %s", name, error.message);
}

void looks_load_meshes(TdScene *scene)
{
    for (int kind = 0; kind < KIND_COUNT; kind++)
        load_mesh(scene, kind, looks[kind].mesh);
    load_mesh(scene, MESH_BOSS_CROWN, "boss_crown.obj");
}
