#include "read/arma/module_attributes.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const Entry *value_of(const Config *config, const Entry *attribute) {
    return config_find(config, config_find(config, config_find(config, attribute, "Value"), "data"),
                       "value");
}

static bool has_ending(const Config *config, const Entry *name, const char *ending, size_t length) {
    if (!entry_is_text(name) || name->text.length < length) {
        return false;
    }
    const char *end = config->source->bytes + name->text.start + name->text.length - length;
    size_t same = 0;
    while (same < length && text_lower(end[same]) == text_lower(ending[same])) {
        same++;
    }
    return same == length;
}

static const Entry *find(const Config *config, const Entry *module, const char *ending,
                         size_t length) {
    const Entry *found = NULL;
    uint32_t shortest = UINT32_MAX;
    CONFIG_EACH_CLASS(attribute, config_find(config, module, "CustomAttributes")) {
        const Entry *name = config_find(config, attribute, "property");
        if (has_ending(config, name, ending, length) && name->text.length < shortest) {
            shortest = name->text.length;
            found = attribute;
        }
    }
    return value_of(config, found);
}

const Entry *module_attribute(const Config *config, const Entry *module, const char *ending) {
    return find(config, module, ending, strlen(ending));
}

/* A list is a class with one class for each item, or a text such as "[0,14,14,0]". An empty one is
 * of a module that holds nothing yet. */
static double read_item(const Config *config, const Entry *list, size_t index) {
    double number = NAN;
    CONFIG_EACH_CLASS(item, list) {
        if (index-- == 0) {
            const Entry *value = config_find(config, config_find(config, item, "data"), "value");
            return config_try_number(config, value, &number) ? number : NAN;
        }
    }
    const char *text = entry_is_text(list) ? config_text(config, list) : NULL;
    if (text == NULL || text_equal(text, "[]")) {
        return text != NULL ? 0 : NAN;
    }
    for (; index > 0 && text != NULL; index--) {
        text = strchr(text + 1, ',');
    }
    if (text == NULL) {
        return NAN;
    }
    text += strspn(text, "[, ");
    return number_parse(text, strcspn(text, "], "), &number) ? number : NAN;
}

double module_number(const Config *config, const Entry *module, const char *name) {
    const char *mark = strrchr(name, '#');
    if (mark != NULL && mark[1] != '\0' && mark[1 + strspn(mark + 1, "0123456789")] == '\0') {
        return read_item(config, find(config, module, name, (size_t)(mark - name)),
                         strtoul(mark + 1, NULL, 10));
    }
    double number = NAN;
    return config_try_number(config, module_attribute(config, module, name), &number) ? number
                                                                                      : NAN;
}

/* The config's limit on nesting bounds the recursion. */
static uint32_t hash_values(const Config *config, const Entry *entry, uint32_t hash) {
    double number = 0;
    if (config_try_number(config, entry, &number)) {
        const NumberText written = number_text(number);
        return text_hash(hash, written.text, strlen(written.text) + 1);
    }
    if (entry_is_text(entry)) {
        return text_hash(hash, config->source->bytes + entry->text.start, entry->text.length);
    }
    for (const Entry *item = config_first(entry); item != NULL; item = item->next) {
        hash = hash_values(config, item, hash);
    }
    return hash;
}

uint32_t module_digest(const Config *config, const Entry *module) {
    uint32_t digest = 1;
    CONFIG_EACH_CLASS(attribute, config_find(config, module, "CustomAttributes")) {
        digest += hash_values(
            config, value_of(config, attribute),
            hash_values(config, config_find(config, attribute, "property"), TEXT_HASH_START));
    }
    return digest;
}
