/* Arithmetic, in single precision as in the game. It leaves out what C libraries round differently,
 * such as the sine. */
#include "base/geometry.h"
#include "read/sqf/state.h"

typedef enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    POWER,
    LEAST,
    MOST,
    IS_BELOW,
    IS_ABOVE,
    IS_AT_MOST,
    IS_AT_LEAST
} Operation;

typedef enum {
    KEEP,
    NEGATE,
    ABSOLUTE,
    FLOOR,
    CEILING,
    ROUND,
    ROOT
} Function;

enum {
    HIGHEST_POWER = 64
};

static SqfValue result_of(double value) {
    return sqf_number(sqf_single(value));
}

static SqfValue whole_power(double base, double exponent) {
    if (exponent != floor(exponent) || fabs(exponent) > HIGHEST_POWER) {
        return sqf_unknown(NULL);
    }
    double result = 1;
    for (int32_t i = 0; i < (int32_t)fabs(exponent); i++) {
        result *= base;
    }
    return exponent < 0 && result == 0 ? sqf_unknown(NULL)
                                       : result_of(exponent < 0 ? 1 / result : result);
}

static SqfValue operate(const SqfCall *call) {
    const double left = sqf_single(call->left.number);
    const double right = sqf_single(call->right.number);
    switch ((Operation)call->variant) {
    case ADD:
        return result_of(left + right);
    case SUBTRACT:
        return result_of(left - right);
    case MULTIPLY:
        return result_of(left * right);
    case DIVIDE:
        return right != 0 ? result_of(left / right) : sqf_unknown(NULL);
    case REMAINDER:
        return right != 0 ? result_of(fmod(left, right)) : sqf_unknown(NULL);
    case POWER:
        return whole_power(left, right);
    case LEAST:
        return left <= right ? call->left : call->right;
    case MOST:
        return left >= right ? call->left : call->right;
    case IS_BELOW:
        return sqf_bool(left < right);
    case IS_ABOVE:
        return sqf_bool(left > right);
    case IS_AT_MOST:
        return sqf_bool(left <= right);
    default:
        return sqf_bool(left >= right);
    }
}

static SqfValue apply_function(const SqfCall *call) {
    const double value = sqf_single(call->right.number);
    switch ((Function)call->variant) {
    case KEEP:
        return call->right;
    case NEGATE:
        return sqf_number(-call->right.number);
    case ABSOLUTE:
        return sqf_number(fabs(call->right.number));
    case FLOOR:
        return sqf_number(floor(value));
    case CEILING:
        return sqf_number(ceil(value));
    case ROUND:
        return sqf_number(floor(value + 0.5));
    default:
        return value >= 0 ? result_of(sqrt(value)) : sqf_unknown(NULL);
    }
}

static SqfValue pi(const SqfCall *call) {
    (void)call;
    return sqf_number(3.141592653589793);
}

void add_number_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {{"+", SQF_NUMBER, SQF_NUMBER, operate, ADD},
                                  {"-", SQF_NUMBER, SQF_NUMBER, operate, SUBTRACT},
                                  {"*", SQF_NUMBER, SQF_NUMBER, operate, MULTIPLY},
                                  {"/", SQF_NUMBER, SQF_NUMBER, operate, DIVIDE},
                                  {"%", SQF_NUMBER, SQF_NUMBER, operate, REMAINDER},
                                  {"mod", SQF_NUMBER, SQF_NUMBER, operate, REMAINDER},
                                  {"^", SQF_NUMBER, SQF_NUMBER, operate, POWER},
                                  {"min", SQF_NUMBER, SQF_NUMBER, operate, LEAST},
                                  {"max", SQF_NUMBER, SQF_NUMBER, operate, MOST},
                                  {"<", SQF_NUMBER, SQF_NUMBER, operate, IS_BELOW},
                                  {">", SQF_NUMBER, SQF_NUMBER, operate, IS_ABOVE},
                                  {"<=", SQF_NUMBER, SQF_NUMBER, operate, IS_AT_MOST},
                                  {">=", SQF_NUMBER, SQF_NUMBER, operate, IS_AT_LEAST},
                                  {"+", 0, SQF_NUMBER, apply_function, KEEP},
                                  {"-", 0, SQF_NUMBER, apply_function, NEGATE},
                                  {"abs", 0, SQF_NUMBER, apply_function, ABSOLUTE},
                                  {"floor", 0, SQF_NUMBER, apply_function, FLOOR},
                                  {"ceil", 0, SQF_NUMBER, apply_function, CEILING},
                                  {"round", 0, SQF_NUMBER, apply_function, ROUND},
                                  {"sqrt", 0, SQF_NUMBER, apply_function, ROOT},
                                  {"pi", 0, 0, pi, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
