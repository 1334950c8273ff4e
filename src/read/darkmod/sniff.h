/* Tells the game's kinds of file apart by how their raw bytes start. */
#ifndef LODLINT_READ_DARKMOD_SNIFF_H
#define LODLINT_READ_DARKMOD_SNIFF_H

#include "base/source.h"

typedef enum {
    TDM_CONTENT_UNKNOWN,
    TDM_CONTENT_NATIVE, /* it has the key that every native mission has */
    TDM_CONTENT_MAP,
    TDM_CONTENT_DEF,
    TDM_CONTENT_PROC,
    TDM_CONTENT_PORTABLE_MAP, /* DarkRadiant's own XML */
    TDM_CONTENT_SIDE_FILE,    /* what the editor or the compiler leaves beside a map */
    TDM_CONTENT_ZIP
} TdmContent;

TdmContent tdm_sniff(const Source *raw);

#endif
