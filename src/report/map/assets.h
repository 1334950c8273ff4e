/* The page's source files, which the script `embed` turns into C when the program is built. */
#ifndef LODLINT_REPORT_MAP_ASSETS_H
#define LODLINT_REPORT_MAP_ASSETS_H

extern const unsigned char MAP_MARKUP[];
extern const unsigned char MAP_STYLE[];
extern const unsigned char MAP_SCRIPT[];

#endif
