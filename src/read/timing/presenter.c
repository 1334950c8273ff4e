#include "read/timing/presenter.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum {
    MOST_NAMED = 6,
    /* A program with this many times the frames of any other is taken for the game. */
    CLEAR_LEAD = 10
};

static const char DESKTOP[] = "dwm.exe";

typedef struct {
    Presenter who;
    uint32_t hash;
    size_t frames;
} Tally;

typedef ARRAY(Tally) Tallies;

void presenter_offer(Presenter *presenter, const TimingLayout *layout, Index column, Cell cell) {
    if (column == layout->application) {
        presenter->application = cell;
    } else if (column == layout->process) {
        presenter->process = cell;
    } else if (column == layout->swap_chain) {
        presenter->swap_chain = cell;
    }
}

static bool cells_equal(Cell left, Cell right) {
    if (left.text == NULL || right.text == NULL) {
        return left.length == right.length;
    }
    return left.length == right.length && memcmp(left.text, right.text, left.length) == 0;
}

bool presenter_equal(const Presenter *left, const Presenter *right) {
    return cells_equal(left->process, right->process) &&
           cells_equal(left->swap_chain, right->swap_chain) &&
           cells_equal(left->application, right->application);
}

static void count_row(Tallies *tallies, const Presenter *who) {
    uint32_t hash = text_hash(TEXT_HASH_START, who->application.text, who->application.length);
    hash = text_hash(hash, who->process.text, who->process.length);
    hash = text_hash(hash, who->swap_chain.text, who->swap_chain.length);
    size_t at = 0;
    while (at < tallies->count &&
           (tallies->items[at].hash != hash || !presenter_equal(&tallies->items[at].who, who))) {
        at++;
    }
    if (at == tallies->count) {
        ARRAY_PUSH(tallies, (Tally){*who, hash, 0});
    }
    tallies->items[at].frames++;
    /* The busiest comes first, which also keeps the search short. */
    for (; at > 0 && tallies->items[at].frames > tallies->items[at - 1].frames; at--) {
        const Tally passed = tallies->items[at - 1];
        tallies->items[at - 1] = tallies->items[at];
        tallies->items[at] = passed;
    }
}

static Tallies count_rows(TimingDraft *draft, const TimingLayout *layout, const CsvHeader *header,
                          CsvCursor body) {
    Tallies tallies = {0};
    while (!draft->file.refused && csv_start_row(&body, header)) {
        const size_t offset = (size_t)(body.at - draft->file.source->bytes);
        Presenter who = {0};
        for (Index i = 0; !body.row_ended; i++) {
            presenter_offer(&who, layout, i, csv_next_cell(&body));
        }
        if (who.application.length > 0) {
            count_row(&tallies, &who);
        }
        if (tallies.count > LIMIT_SWAP_CHAINS) {
            builder_refuse(&draft->file, RULE_LIMIT, offset,
                           "Record the game alone, with PresentMon's --process_name.",
                           "the timing log has more than %d swap chains", LIMIT_SWAP_CHAINS);
        }
    }
    return tallies;
}

static bool is_called(Cell cell, const char *name) {
    return text_span_is_caseless(cell.text, cell.length, name);
}

static bool is_wanted(const Presenter *who, const char *process) {
    const size_t extension = strlen(".exe");
    const Cell name = who->application;
    if (process == NULL) {
        return !is_called(name, DESKTOP);
    }
    return is_called(name, process) || is_called(who->process, process) ||
           (name.length > extension &&
            is_called((Cell){name.text, name.length - extension}, process));
}

/* The busiest that is wanted and is not of the same program as `besides`; or NULL. */
static const Tally *busiest(const Tallies *tallies, const char *process, const Tally *besides) {
    for (size_t i = 0; i < tallies->count; i++) {
        const Tally *tally = &tallies->items[i];
        if (is_wanted(&tally->who, process) &&
            (besides == NULL || !cells_equal(tally->who.application, besides->who.application))) {
            return tally;
        }
    }
    return NULL;
}

static const char *describe(Arena *arena, const Tally *tally) {
    const Cell process = tally->who.process;
    return arena_format(arena, "%s (%s%s%s%s frames)", csv_cell_text(arena, tally->who.application),
                        process.length > 0 ? "process " : "", csv_cell_text(arena, process),
                        process.length > 0 ? ", " : "",
                        number_grouped((double)tally->frames, 0).text);
}

static const char *list_all(Arena *arena, const Tallies *tallies) {
    Buffer text = {0};
    for (size_t i = 0; i < tallies->count && i < MOST_NAMED; i++) {
        buffer_format(&text, "%s%s", i > 0 ? ", " : "", describe(arena, &tallies->items[i]));
    }
    buffer_add_text(&text, tallies->count > MOST_NAMED ? " and more" : "");
    return buffer_finish(&text, arena);
}

static const Tally *choose(TimingDraft *draft, const CsvHeader *header, const Tallies *tallies) {
    RecordingBuilder *file = &draft->file;
    Arena *arena = &file->job->arena;
    const char *process = draft->options->process;
    const Tally *first = busiest(tallies, process, NULL);
    if (first == NULL && process != NULL) {
        job_fail(file->job, "--process %s: %s has only %s", process, file->source->path,
                 list_all(arena, tallies));
        return NULL;
    }
    const Tally *second = first != NULL ? busiest(tallies, process, first) : NULL;
    if (first == NULL || (second != NULL && second->frames * CLEAR_LEAD > first->frames)) {
        builder_refuse(file, RULE_BAD_VALUE, (size_t)(header->line - file->source->bytes),
                       "Name it with --process NAME.", "it is not clear which is the game: %s",
                       list_all(arena, tallies));
        return NULL;
    }
    if (tallies->count > 1) {
        builder_assume(file,
                       "Of the %zu swap chains in the timing log, one of %s is read; --process "
                       "chooses another program.",
                       tallies->count, describe(arena, first));
    }
    return first;
}

bool presenter_choose(TimingDraft *draft, const TimingLayout *layout, const CsvHeader *header,
                      CsvCursor body, Presenter *chosen) {
    Tallies tallies = count_rows(draft, layout, header, body);
    const Tally *game =
        !draft->file.refused && tallies.count > 0 ? choose(draft, header, &tallies) : NULL;
    if (game != NULL) {
        *chosen = game->who;
    }
    ARRAY_FREE(&tallies);
    return !job_stopped(draft->file.job);
}
