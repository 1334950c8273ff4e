/* The binder's key tables know it already, by the function that reads each key. */
#include "model/bind/key_shape.h"

#include "base/text.h"
#include "model/bind/sections.h"

#include <string.h>

static ValueKind kind_of(const Field *field) {
    if (field->range != NULL) {
        return VALUE_NUMBER;
    }
    if (field->read == bind_bool) {
        return VALUE_BOOL;
    }
    if (field->read == bind_time || field->read == bind_end_time) {
        return VALUE_TIME;
    }
    const bool point = field->read == bind_point || text_equal(field->name, "points") ||
                       text_equal(field->name, "anchor");
    return point ? VALUE_POINT : VALUE_TEXT;
}

KeyShape key_shape(TableKind table, const char *path) {
    static const Field *const TABLES[TABLE_KIND_COUNT] = {
        ENTITY_FIELDS, LOCATION_FIELDS, LINK_FIELDS, BLOCK_FIELDS, REQUEST_FIELDS};
    bool in_list = false;
    for (const Field *field = TABLES[table]; field != NULL && field->name != NULL;) {
        const size_t length = strlen(field->name);
        if (text_equal(path, field->name)) {
            return (KeyShape){kind_of(field), field->is_list, in_list, field->choices,
                              field->choice_count};
        }
        if (text_starts_with(path, field->name) && path[length] == '.') {
            path += length + 1;
            in_list = field->is_list;
            field = field->fields;
        } else {
            field++;
        }
    }
    return (KeyShape){.kind = VALUE_UNKNOWN};
}
