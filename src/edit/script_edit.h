/* Edits a setting that an Arma script makes. */
#ifndef LODLINT_EDIT_SCRIPT_EDIT_H
#define LODLINT_EDIT_SCRIPT_EDIT_H

#include "edit/editor.h"
#include "read/arma/setting_names.h"

/* The change's old value is placed in a script, or in a field of `sqm`. */
void script_edit(Editor *editor, const Source *sqm, const Difference *change,
                 const SettingNames *setting);

#endif
