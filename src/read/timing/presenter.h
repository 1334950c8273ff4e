/* PresentMon logs every program that draws, and each of its windows. One of them is the game. */
#ifndef LODLINT_READ_TIMING_PRESENTER_H
#define LODLINT_READ_TIMING_PRESENTER_H

#include "read/timing/draft.h"
#include "read/timing/layout.h"

/* A row's cells that say who drew it. Those that the table lacks are empty. */
typedef struct {
    Cell application;
    Cell process;
    Cell swap_chain;
} Presenter;

/* Keeps the cell if its column is one of the three. */
void presenter_offer(Presenter *presenter, const TimingLayout *layout, Index column, Cell cell);
bool presenter_equal(const Presenter *left, const Presenter *right);
/* The busiest swap chain of the game, from the rows at `body`. False when the job has stopped. */
bool presenter_choose(TimingDraft *draft, const TimingLayout *layout, const CsvHeader *header,
                      CsvCursor body, Presenter *chosen);

#endif
