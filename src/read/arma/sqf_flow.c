/* The walk through SQF's blocks. The tokeniser's limit on brackets bounds its recursion. */
#include "read/arma/sqf_flow.h"

#include "base/attributes.h"

/* A script that pauses no longer than this still counts as part of the start. */
static const double STARTING_SECONDS = 5;

/* Where a condition is known to hold, and where it is known not to. */
typedef struct {
    Machines yes;
    Machines no;
} Verdict;

static bool is_one_of(const Token *token, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (token_is(token, words[i])) {
            return true;
        }
    }
    return false;
}

static Verdict judge(Phrase condition);

static Verdict judge_operand(Phrase phrase) {
    static const struct {
        const char *word;
        Machines yes;
    } FACTS[] = {
        {"isServer", ON_SERVER},   {"isDedicated", ON_SERVER}, {"hasInterface", ON_PLAYERS},
        {"isMultiplayer", ON_ALL}, {"true", ON_ALL},           {"false", 0}};
    const Token *first = phrase.first;
    if (first == phrase.end) {
        return (Verdict){0};
    }
    if (token_skip(first) == phrase.end && first->kind == TOKEN_OPEN) {
        return judge(phrase_inside(first));
    }
    if (token_is(first, "local") &&
        token_is(phrase_single((Phrase){first + 1, phrase.end}), "this")) {
        return (Verdict){ON_SERVER, ON_PLAYERS};
    }
    for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
        if (token_is(phrase_single(phrase), FACTS[i].word)) {
            return (Verdict){FACTS[i].yes, ON_ALL & ~FACTS[i].yes};
        }
    }
    return (Verdict){0};
}

static Verdict judge_negation(Phrase phrase) {
    bool negated = false;
    while (phrase.first < phrase.end &&
           (token_is(phrase.first, "!") || token_is(phrase.first, "not"))) {
        negated = !negated;
        phrase.first++;
    }
    const Verdict verdict = judge_operand(phrase);
    return negated ? (Verdict){verdict.no, verdict.yes} : verdict;
}

/* `and` binds more tightly than `or`. */
static Verdict judge(Phrase condition) {
    Verdict any = {0, ON_ALL};
    Verdict all = {ON_ALL, 0};
    const Token *start = condition.first;
    for (const Token *at = start;; at = token_skip(at)) {
        const bool last = at >= condition.end;
        const bool ends_term = last || token_is(at, "||") || token_is(at, "or");
        if (ends_term || token_is(at, "&&") || token_is(at, "and")) {
            const Verdict part = judge_negation((Phrase){start, at});
            all = (Verdict){all.yes & part.yes, all.no | part.no};
            start = at + 1;
        }
        if (ends_term) {
            any = (Verdict){any.yes | all.yes, any.no & all.no};
            all = (Verdict){ON_ALL, 0};
        }
        if (last) {
            return any;
        }
    }
}

/* Such as waitUntil {!isNull player} and waitUntil {time > 0}. */
static bool waits_only_for_the_start(const Token *block) {
    static const char *const WORDS[] = {"isNull", "player", "alive", "time",        "not",
                                        "and",    "local",  "sleep", "findDisplay", "uiSleep"};
    if (block->kind != TOKEN_OPEN) {
        return false;
    }
    for (const Token *at = block + 1; at < block + block->span; at++) {
        double number = 0;
        if ((at->kind == TOKEN_WORD && !is_one_of(at, WORDS, COUNT_OF(WORDS))) ||
            (phrase_number((Phrase){at, at + 1}, &number) && number > STARTING_SECONDS &&
             !token_is(at - 1, "findDisplay"))) {
            return false;
        }
    }
    return true;
}

static bool waits_past_the_start(const Token *word) {
    double seconds = 0;
    if (token_is(word, "sleep") || token_is(word, "uiSleep")) {
        return !phrase_number(sqf_right_operand(word), &seconds) || seconds > STARTING_SECONDS;
    }
    return token_is(word, "waitUntil") && !waits_only_for_the_start(word + 1);
}

static const Token *word_before(const Token *token) {
    do {
        token--;
    } while (token_is(token, "("));
    return token;
}

static bool is_run(const Token *code) {
    return token_is(word_before(code), "call") || token_is(word_before(code), "spawn");
}

/* execVM "f", call compile preprocessFile "f" and call compileScript ["f"]. */
static bool names_a_file_to_run(const Token *string) {
    static const char *const LOADERS[] = {"preprocessFileLineNumbers", "preprocessFile",
                                          "loadFile"};
    const Token *command = word_before(string);
    if (token_is(string + 1, "+")) {
        return false;
    }
    if (token_is(command, "[")) {
        return token_is(command - 1, "compileScript") && is_run(command - 1);
    }
    if (is_one_of(command, LOADERS, COUNT_OF(LOADERS))) {
        const Token *compiler = word_before(command);
        return (token_is(compiler, "compile") || token_is(compiler, "compileFinal")) &&
               is_run(compiler);
    }
    return token_is(command, "execVM");
}

/* Each walk returns the machines on which the code may wait past the start, holding up its caller.
 */
static Machines walk(Phrase code, Flow flow, const FlowListener *listener);

static bool is_block(const Token *token) {
    return token->kind == TOKEN_OPEN && token_is(token, "{");
}

static Machines walk_block(const Token *block, Flow flow, const FlowListener *listener) {
    const Token *before = word_before(block);
    const Token *after = token_skip(block);
    const bool called = token_is(before, "call") || token_is(before, "try");
    const bool loops = token_is(after, "forEach");
    if (loops || (token_is(before, "do") && before[-1].kind == TOKEN_NUMBER)) {
        flow.each = loops ? sqf_right_operand(after) : (Phrase){block, block};
    } else if (!called && !token_is(before, "spawn")) {
        flow.sure = 0;
    }
    const Machines held = walk(phrase_inside(block), flow, listener);
    return called || loops || token_is(before, "do") ? held : 0;
}

/* The `then` or `exitWith` of an `if` that has a plain block, or NULL. */
static const Token *find_branch(const Token *word) {
    const Token *at = word + 1;
    while (at->kind != TOKEN_SEPARATOR && at->kind != TOKEN_CLOSE && !token_is(at, "if")) {
        if (token_is(at, "then") || token_is(at, "exitWith")) {
            return is_block(at + 1) ? at : NULL;
        }
        at = token_skip(at);
    }
    return NULL;
}

/* Returns the token after the statement, and narrows the flow to the machines that go on. */
static const Token *walk_if(const Token *word, const Token *branch, Flow *flow, Machines *held,
                            const FlowListener *listener) {
    const Phrase condition = {word + 1, branch};
    const Verdict verdict = judge(condition);
    const Flow before = *flow;
    (void)walk(condition, before, listener);
    *held |=
        walk(phrase_inside(branch + 1), (Flow){before.sure & verdict.yes, before.each}, listener) &
        ~verdict.no;
    if (token_is(branch, "exitWith")) {
        flow->sure &= verdict.no;
    }
    const Token *next = token_skip(branch + 1);
    if (!token_is(next, "else") || !is_block(next + 1)) {
        return next;
    }
    *held |=
        walk(phrase_inside(next + 1), (Flow){before.sure & verdict.no, before.each}, listener) &
        ~verdict.yes;
    return token_skip(next + 1);
}

static Machines visit(const Token *token, Flow flow, const FlowListener *listener) {
    if (token->kind == TOKEN_WORD) {
        listener->word(listener->context, token, flow);
        if (flow.sure != 0 && flow.each.first == NULL && is_run(token)) {
            listener->file(listener->context, token, flow.sure);
        }
        return waits_past_the_start(token) ? ON_ALL : 0;
    }
    if (flow.sure != 0 && (token->kind == TOKEN_INCLUDE ||
                           (token->kind == TOKEN_STRING && names_a_file_to_run(token)))) {
        listener->file(listener->context, token, flow.sure);
    }
    return 0;
}

static Machines walk(Phrase code, Flow flow, const FlowListener *listener) {
    Machines held = 0;
    for (const Token *at = code.first; at < code.end;) {
        const Flow here = {at->conditional ? 0 : flow.sure, flow.each};
        const Token *branch = token_is(at, "if") ? find_branch(at) : NULL;
        if (branch != NULL) {
            at = walk_if(at, branch, &flow, &held, listener);
        } else if (is_block(at)) {
            held |= walk_block(at, here, listener);
            at = token_skip(at);
        } else {
            held |= visit(at++, here, listener);
        }
        flow.sure &= ~held;
    }
    return held;
}

void sqf_follow(const Tokens *tokens, Machines sure, const FlowListener *listener) {
    const Token *first = tokens->list.items;
    (void)walk((Phrase){first + 1, first + tokens->list.count - 1},
               (Flow){.sure = tokens->balanced ? sure : 0}, listener);
}
