/* Each unknown is a *term*: one key, or several in a fixed ratio. A term that the data leaves open
 * joins the one that it varies with, or else keeps its modelled value. There are at most nine, so
 * the best fit without a negative cost is found by trying each set of them as those above zero. */
#include "tune/calibrate/solve.h"

enum {
    TARGET = COST_KEY_COUNT, /* the last row and column of a Matrix */
    LEAST_OCCASIONS = 5      /* fewer could all be hitches */
};

/* Less of a term's square than this, left by the others, is rounding. */
static const double SINGULAR = 1e-9;
static const double LEAST_CORRELATION = 0.5;
/* An error of more than this share of a frame matters whatever the cost is. */
static const double NOTABLE_SHARE = 0.05;

typedef uint32_t TermSet; /* a term has the number of one of its keys */

typedef struct {
    double at[TARGET + 1][TARGET + 1];
} Matrix;

typedef struct {
    const Sums *sums;
    double noise;
    double modelled[COST_KEY_COUNT];
    double ratios[COST_KEY_COUNT]; /* a key's cost over its term's value */
    CostKey term_of[COST_KEY_COUNT];
    TermSet terms;
    Matrix matrix;
    double values[COST_KEY_COUNT]; /* these two are by term */
    double errors[COST_KEY_COUNT];
    Solution solution;
} Solver;

void sums_add(Sums *sums, const Observation *observation, double target_us, double weight) {
    CostKey used[COST_KEY_COUNT];
    size_t count = 0;
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        if (observation->counts[key] == 0) {
            continue;
        }
        const double weighted = weight * (double)observation->counts[key];
        used[count++] = key;
        for (size_t i = 0; i < count; i++) {
            sums->products[key][used[i]] += weighted * (double)observation->counts[used[i]];
        }
        sums->targets[key] += weighted * (target_us - observation->own_us);
        sums->occasions[key]++;
    }
}

static bool has(TermSet terms, size_t term) {
    return (terms >> term & 1U) != 0;
}

static double product(const Sums *sums, CostKey left, CostKey right) {
    return left > right ? sums->products[left][right] : sums->products[right][left];
}

static bool is_unknown(const Solver *solver, CostKey key) {
    return solver->solution.basis[key] == BASIS_FITTED ||
           solver->solution.basis[key] == BASIS_SHARED;
}

static Matrix normal_equations(const Solver *solver) {
    Matrix matrix = {0};
    for (CostKey row = 0; row < COST_KEY_COUNT; row++) {
        if (!is_unknown(solver, row)) {
            continue;
        }
        const CostKey term = solver->term_of[row];
        double target = solver->sums->targets[row];
        for (CostKey column = 0; column < COST_KEY_COUNT; column++) {
            const double sum = product(solver->sums, row, column);
            if (is_unknown(solver, column)) {
                matrix.at[term][solver->term_of[column]] +=
                    sum * solver->ratios[row] * solver->ratios[column];
            } else {
                target -= sum * solver->solution.us[column];
            }
        }
        matrix.at[TARGET][term] = matrix.at[term][TARGET] += target * solver->ratios[row];
    }
    return matrix;
}

/* Gauss-Jordan elimination of some terms. Their rows then end with their values, the corner holds
 * what they take off the squared error, and the rest is what they leave unexplained. */
static Matrix eliminate(const Matrix *equations, TermSet terms) {
    Matrix matrix = *equations;
    for (size_t pivot = TARGET; pivot-- > 0;) {
        const double square = matrix.at[pivot][pivot];
        if (!has(terms, pivot)) {
            continue;
        }
        const bool singular = square <= SINGULAR * equations->at[pivot][pivot];
        for (size_t column = 0; column <= TARGET; column++) {
            matrix.at[pivot][column] = singular ? 0 : matrix.at[pivot][column] / square;
        }
        for (size_t row = 0; row <= TARGET; row++) {
            const double factor = row != pivot ? matrix.at[row][pivot] : 0;
            for (size_t column = 0; factor != 0 && column <= TARGET; column++) {
                matrix.at[row][column] -= factor * matrix.at[pivot][column];
            }
        }
    }
    return matrix;
}

static void find_values(Solver *solver) {
    double least = INFINITY;
    for (TermSet set = solver->terms;; set = (set - 1) & solver->terms) {
        const Matrix solved = eliminate(&solver->matrix, set);
        bool better = solved.at[TARGET][TARGET] < least;
        for (size_t term = 0; term < TARGET; term++) {
            better &= !has(set, term) || solved.at[term][TARGET] >= 0;
        }
        for (size_t term = 0; better && term < TARGET; term++) {
            solver->values[term] = has(set, term) ? solved.at[term][TARGET] : 0;
            least = solved.at[TARGET][TARGET];
        }
        if (set == 0 || (better && set == solver->terms)) {
            return;
        }
    }
}

static void solve_terms(Solver *solver) {
    solver->matrix = normal_equations(solver);
    find_values(solver);
    for (size_t term = 0; term < TARGET; term++) {
        const double own = eliminate(&solver->matrix, solver->terms & ~(1U << term)).at[term][term];
        solver->errors[term] =
            own > SINGULAR * solver->matrix.at[term][term] ? solver->noise / sqrt(own) : INFINITY;
    }
}

static bool is_open(const Solver *solver, CostKey term) {
    const double error = solver->errors[term];
    /* Both are weighted sums over the frames. */
    const bool notable = error * solver->matrix.at[term][COST_FRAME] >
                         NOTABLE_SHARE * solver->sums->targets[COST_FRAME];
    return 2 * error > solver->values[term] &&
           (notable || 2 * error * solver->ratios[term] > solver->modelled[term]);
}

/* Changes come first, and the cheaper kinds before the dearer. COST_FRAME when none is left. */
static CostKey next_open(const Solver *solver) {
    for (CostKey term = COST_FRAME; term-- > 0;) {
        if (has(solver->terms, term) && is_open(solver, term)) {
            return term;
        }
    }
    return COST_FRAME;
}

/* The kind of update that varies most like it, or COST_FRAME. */
static CostKey find_partner(const Solver *solver, CostKey term) {
    const Matrix varying = eliminate(&solver->matrix, 1U << COST_FRAME);
    CostKey partner = COST_FRAME;
    double best = LEAST_CORRELATION;
    for (CostKey other = 0; term < COST_UPDATE_KEYS && other < COST_UPDATE_KEYS; other++) {
        if (other == term || !has(solver->terms, other) ||
            varying.at[term][term] <= SINGULAR * solver->matrix.at[term][term] ||
            varying.at[other][other] <= SINGULAR * solver->matrix.at[other][other]) {
            continue;
        }
        const double correlation =
            fabs(varying.at[term][other]) / sqrt(varying.at[term][term] * varying.at[other][other]);
        if (correlation > best) {
            best = correlation;
            partner = other;
        }
    }
    return partner;
}

static void close_term(Solver *solver, CostKey term) {
    Solution *solution = &solver->solution;
    const CostKey partner = find_partner(solver, term);
    const double most = solver->values[term] + solver->errors[term];
    solver->terms &= ~(1U << term);
    for (CostKey key = 0; key < COST_FRAME; key++) {
        if (solver->term_of[key] != term || !is_unknown(solver, key)) {
            continue;
        }
        if (partner != COST_FRAME) {
            solver->term_of[key] = partner;
            solution->basis[key] = solution->basis[partner] = BASIS_SHARED;
        } else {
            solution->basis[key] = BASIS_KEPT;
            solver->modelled[key] = fmin(solver->modelled[key], most * solver->ratios[key]);
        }
    }
}

/* So far the kept costs were 0, and so lay within the fixed part. They are taken out of it. */
static void restore_kept(Solver *solver) {
    double wanted = 0;
    for (CostKey key = 0; key < COST_FRAME; key++) {
        if (solver->solution.basis[key] == BASIS_KEPT) {
            wanted += solver->modelled[key] * product(solver->sums, key, COST_FRAME);
        }
    }
    const double room = solver->values[COST_FRAME] * product(solver->sums, COST_FRAME, COST_FRAME);
    for (CostKey key = 0; key < COST_FRAME; key++) {
        if (solver->solution.basis[key] == BASIS_KEPT) {
            solver->solution.us[key] = solver->modelled[key] * (wanted > room ? room / wanted : 1);
        }
    }
    if (wanted > 0) {
        solve_terms(solver);
    }
}

static Solver start(const Sums *sums, const Costs *modelled, double noise) {
    const Costs defaults = settings_default().costs;
    Solver solver = {.sums = sums, .noise = noise};
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        solver.modelled[key] = costs_get(modelled, key);
        const double ratio =
            solver.modelled[key] > 0 ? solver.modelled[key] : costs_get(&defaults, key);
        solver.ratios[key] = key < COST_UPDATE_KEYS ? ratio : 1;
        solver.term_of[key] = key;
        if (key == COST_FRAME || sums->occasions[key] >= LEAST_OCCASIONS) {
            solver.solution.basis[key] = BASIS_FITTED;
            solver.terms |= 1U << key;
        } else if (sums->occasions[key] > 0) {
            solver.solution.basis[key] = BASIS_KEPT;
        } else {
            solver.solution.us[key] = solver.modelled[key];
        }
    }
    return solver;
}

Solution sums_solve(const Sums *sums, const Costs *modelled, double noise) {
    Solver solver = start(sums, modelled, noise);
    solve_terms(&solver);
    for (CostKey term = next_open(&solver); term != COST_FRAME; term = next_open(&solver)) {
        close_term(&solver, term);
        solve_terms(&solver);
    }
    restore_kept(&solver);
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        solver.solution.error_us[key] = NAN;
        if (is_unknown(&solver, key)) {
            solver.solution.us[key] = solver.values[solver.term_of[key]] * solver.ratios[key];
            solver.solution.error_us[key] = solver.errors[solver.term_of[key]] * solver.ratios[key];
        }
    }
    return solver.solution;
}
