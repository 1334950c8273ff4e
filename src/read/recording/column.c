/* What a column's name says about its values. Letter case, spaces and punctuation do not count. */
#include "read/recording/column.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *name;
    const char *synonyms; /* between spaces */
} FIELDS[FIELD_COUNT] = {
    [FIELD_TIME] = {"time", " t timestamp ts elapsed elapsedtime timeelapsed gametime missiontime "
                            "simtime datetime seconds secs sec ms millis milliseconds "},
    [FIELD_FRAME] = {"frame", " frameno framenum framenumber frameindex framecount frameid "},
    [FIELD_X] = {"x", " posx xpos px positionx xposition locx locationx worldx playerx coordx "
                      "xcoord xcoordinate east easting "},
    [FIELD_Y] = {"y", " posy ypos py positiony yposition locy locationy worldy playery coordy "
                      "ycoord ycoordinate north northing "},
    [FIELD_Z] = {"z", " posz zpos pz positionz zposition locz locationz worldz playerz coordz "
                      "zcoord zcoordinate height altitude alt elevation "},
    [FIELD_HEADING] = {"heading", " hdg bearing azimuth direction dir compass "},
    [FIELD_YAW] = {"yaw", " rotationyaw rotyaw viewyaw camerayaw yawangle "},
    [FIELD_ZOOM] = {"zoom", " magnification zoomfactor "},
    [FIELD_PLAYER] = {"player", " playername playerid "},
    [FIELD_CUT] = {"cut", " iscut "},
    [FIELD_PRESENT] = {"present", " ispresent "},
    [FIELD_MOUNT] = {"mount", " "}};

static const struct {
    Field measure;
    const char *names;
} VECTORS[VECTOR_KIND_COUNT] = {
    [VECTOR_POSITION] = {FIELD_X, " position pos location loc globalposition worldposition "
                                  "worldlocation actorlocation translation "},
    [VECTOR_ROTATION] = {FIELD_YAW, " rotation rot globalrotation actorrotation eulerangles "
                                    "rotationdegrees "}};

static const Unit UNITS[] = {
    {" s sec secs second seconds ", FIELD_TIME, 1, 1},
    {" ms msec millis millisecond milliseconds ", FIELD_TIME, 1, 1e3},
    {" us usec micros microseconds \xC2\xB5s \xCE\xBCs ", FIELD_TIME, 1, 1e6},
    {" ns nsec nanos nanoseconds ", FIELD_TIME, 1, 1e9},
    {" min mins minute minutes ", FIELD_TIME, 60, 1},
    {" h hr hour hours ", FIELD_TIME, 3600, 1},
    {" mmss ", FIELD_TIME, 1, 1},
    {" hhmm ", FIELD_TIME, 60, 1},
    {" hhmmss hmmss utc iso iso8601 ", FIELD_TIME, 0, 1},
    {" m meter meters metre metres ", FIELD_X, 1, 1},
    {" cm ", FIELD_X, 1, 100},
    {" mm ", FIELD_X, 1, 1000},
    {" km ", FIELD_X, 1000, 1},
    {" ft feet ", FIELD_X, 3048, 10000},
    {" in inch inches ", FIELD_X, 254, 10000},
    {" u unit units east north up asl atl agl ", FIELD_X, 0, 1},
    {" deg degs degree degrees \xC2\xB0 ", FIELD_HEADING, 1, 1},
    {" rad rads radian radians ", FIELD_HEADING, 180, 3.14159265358979323846}};

ColumnWord column_word(const char *text, size_t length) {
    ColumnWord word = {0};
    for (size_t i = 0; i < length && word.length + 1 < COLUMN_WORD_BYTES; i++) {
        if (text_is_letter(text[i]) || text_is_digit(text[i]) || (unsigned char)text[i] >= 0x80) {
            word.text[word.length++] = text_lower(text[i]);
        }
    }
    return word;
}

static bool list_has(const char *list, const char *word, size_t length) {
    for (const char *at = list + 1; *at != '\0' && length > 0; at = strchr(at, ' ') + 1) {
        if (strncmp(at, word, length) == 0 && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

const char *field_name(Field field) {
    return FIELDS[field].name;
}

static Field measure_of(Field field) {
    if (field == FIELD_Y || field == FIELD_Z) {
        return FIELD_X;
    }
    return field == FIELD_YAW ? FIELD_HEADING : field;
}

static const Unit *find_unit(Field field, const char *word) {
    const size_t length = strlen(word);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].field == measure_of(field) && list_has(UNITS[i].names, word, length)) {
            return &UNITS[i];
        }
    }
    return NULL;
}

const Unit *column_unit(Field field, const char *name, size_t length) {
    return find_unit(field, column_word(name, length).text);
}

const Unit *column_stated_time_unit(const RecordingOptions *options) {
    return column_unit(FIELD_TIME, options->time_unit, strlen(options->time_unit));
}

static Column find_field(const char *word, size_t length) {
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const bool own = text_span_is_caseless(word, length, FIELDS[field].name);
        if (own || list_has(FIELDS[field].synonyms, word, length)) {
            return (Column){.field = field, .claim = own ? CLAIM_OWN_NAME : CLAIM_SYNONYM};
        }
    }
    return (Column){.field = FIELD_NONE};
}

/* A name that ends in its unit, such as time_ms or headingDeg. */
static Column split_off_unit(const char *name, size_t length) {
    for (size_t cut = length < COLUMN_WORD_BYTES ? length : 0; cut > 1; cut--) {
        const char first = name[cut - 1];
        if (text_is_letter(name[cut - 2]) && first >= 'a' && first <= 'z') {
            continue;
        }
        const ColumnWord stem = column_word(name, cut - 1);
        ColumnWord unit = column_word(name + cut - 1, length - cut + 1);
        Column column = find_field(stem.text, stem.length);
        column.unit = find_unit(column.field, unit.text);
        if (column.unit == NULL && text_starts_with(unit.text, "in")) {
            column.unit = find_unit(column.field, unit.text + strlen("in"));
        }
        if (column.unit != NULL) {
            return column;
        }
    }
    return (Column){.field = FIELD_NONE};
}

static Column interpret(const char *name) {
    const size_t length = strcspn(name, "([");
    const ColumnWord word = column_word(name, length);
    const ColumnWord unit = column_word(name + length, strlen(name + length));
    for (VectorKind kind = VECTOR_POSITION; kind < VECTOR_KIND_COUNT; kind++) {
        if (list_has(VECTORS[kind].names, word.text, word.length)) {
            const Unit *named = find_unit(VECTORS[kind].measure, unit.text);
            return (Column){.field = FIELD_NONE,
                            .vector = kind,
                            .unit = named,
                            .unknown_unit = named == NULL && unit.length > 0};
        }
    }
    Column column = find_field(word.text, word.length);
    if (column.field == FIELD_NONE) {
        return split_off_unit(name, length);
    }
    if (unit.length > 0) {
        column.unit = find_unit(column.field, unit.text);
    } else if (column.field == FIELD_TIME) {
        /* A column named "ms" is its own unit. */
        column.unit = find_unit(column.field, word.text);
    }
    column.unknown_unit = unit.length > 0 && column.unit == NULL && column.field != FIELD_FRAME &&
                          column.field <= FIELD_YAW;
    return column;
}

bool column_option_names(const char *option, const char *name) {
    return text_span_is_caseless(option, (size_t)(strrchr(option, '=') - option), name);
}

Column column_named(const char *name, const RecordingOptions *options) {
    Column column = interpret(name);
    for (size_t i = 0; i < options->column_count; i++) {
        if (column_option_names(options->columns[i], name)) {
            const Column own = column;
            column = interpret(strrchr(options->columns[i], '=') + 1);
            column.claim = CLAIM_OPTION;
            if (column.unit == NULL && own.vector == column.vector &&
                measure_of(own.field) == measure_of(column.field)) {
                column.unit = own.unit;
            }
        }
    }
    if (column.field == FIELD_TIME && options->time_unit != NULL) {
        column.unit = column_stated_time_unit(options);
        column.unknown_unit = false;
    }
    column.name = name;
    return column;
}

bool column_check_options(Job *job, const RecordingOptions *options) {
    if (options->time_unit != NULL && column_stated_time_unit(options) == NULL) {
        job_fail(job, "--time-unit must be s, ms, us, ns or min, not '%s'", options->time_unit);
        return false;
    }
    for (size_t i = 0; i < options->column_count; i++) {
        const char *equals = strrchr(options->columns[i], '=');
        const Column column = interpret(equals != NULL ? equals + 1 : "");
        if (equals == NULL || column.unknown_unit ||
            (column.field == FIELD_NONE && column.vector == VECTOR_NONE &&
             !text_equal_caseless(equals + 1, "ignore"))) {
            job_fail(job,
                     "--column needs NAME=FIELD, where FIELD is time, frame, x, y, z, position, "
                     "heading, yaw, rotation, zoom, "
                     "player, cut, present, mount or ignore, but got '%s'",
                     options->columns[i]);
            return false;
        }
    }
    return true;
}
