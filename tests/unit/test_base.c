#include "base/buffer.h"
#include "base/file.h"
#include "base/findings.h"
#include "base/heap.h"
#include "base/number.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/text.h"
#include "harness.h"

#include <stdio.h>
#include <string.h>

TEST(fixed_numbers_have_three_decimals_at_most) {
    ck_assert_str_eq(number_text(57.00877).text, "57.009");
    ck_assert_str_eq(number_text(0.1).text, "0.1");
    ck_assert_str_eq(number_text(-0.05).text, "-0.05");
    ck_assert_str_eq(number_text(-0.0004).text, "0");
    ck_assert_str_eq(number_text(999.9996).text, "1000");
    ck_assert_str_eq(number_text(1e15).text, "1000000000000000");
    ck_assert_str_eq(number_grouped(-1234567.26, 1).text, "-1,234,567.3");
    ck_assert_str_eq(number_grouped(-123, 0).text, "-123");
}

TEST(extreme_integers_are_written_whole) {
    char text[NUMBER_TEXT_SIZE];
    number_write_integer(text, INT64_MIN);
    ck_assert_str_eq(text, "-9223372036854775808");
    number_write_thousandths(text, 120500);
    ck_assert_str_eq(text, "120.5");
}

TEST(exact_numbers_read_back_as_the_c_library_reads_them) {
    Random random = {1};
    size_t wrong = 0;
    for (int i = 0; i < 20000; i++) {
        const double value = ldexp(random_fraction(&random) - 0.5, i % 160 - 80);
        char text[NUMBER_TEXT_SIZE];
        double back = 0;
        wrong += !number_parse(text, number_write_exact(text, value), &back) || back != value;
        (void)snprintf(text, sizeof text, "%.*g", 1 + i % 17, value);
        wrong += !number_parse(text, strlen(text), &back) || back != strtod(text, NULL);
    }
    ck_assert_uint_eq(wrong, 0);
}

TEST(a_scan_stops_where_the_number_does) {
    double value = 0;
    ck_assert_uint_eq(number_scan("1,000", 5, &value), 1);
    ck_assert_uint_eq(number_scan("2e+", 3, &value), 1);
    ck_assert_uint_eq(number_scan("-.5e1x", 6, &value), 5);
    ck_assert_double_eq(value, -5);
    ck_assert_uint_eq(number_scan("-.", 2, &value), 0);
    ck_assert_uint_eq(number_scan("nan", 3, &value), 0);
    ck_assert(number_parse("1e99999", 7, &value) && isinf(value));
}

TEST(trigonometry_agrees_with_the_c_library) {
    double worst = 0;
    for (int i = -7200; i <= 7200; i += 7) {
        const double degrees = i / 10.0;
        const Vec3 direction = heading_direction(degrees);
        worst = larger(worst, fabs(direction.x - sin(degrees * M_PI / 180)));
        worst = larger(worst, fabs(direction.y - cos(degrees * M_PI / 180)));
        worst =
            larger(worst, fabs(heading_turn(degrees, heading_of(direction.x, direction.y))) / 360);
    }
    ck_assert_double_lt(worst, 1e-14);
    ck_assert_double_eq(heading_direction(90).y, 0);
}

TEST(a_half_turn_goes_anticlockwise) {
    ck_assert_double_eq(heading_turn(0, 180), -180);
    ck_assert_double_eq(heading_turn(180, 0), -180);
    ck_assert_double_eq(heading_turn(350, 10), 20);
    ck_assert_double_eq(heading_turn(10, 1070), -20);
}

static int by_tens(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const int *)left / 10, *(const int *)right / 10);
}

TEST(sorting_keeps_ties_in_order) {
    int values[] = {31, 12, 35, 11, 20, 30, 19};
    const int sorted[] = {12, 11, 19, 20, 31, 35, 30};
    sort_stable(values, COUNT_OF(values), sizeof(int), by_tens, NULL);
    ck_assert_mem_eq(values, sorted, sizeof sorted);
}

TEST(a_heap_gives_the_least_key_and_then_the_least_index) {
    Heap heap = {0};
    for (Index i = 0; i < 30; i++) {
        heap_push(&heap, (i * 7 % 30) % 3, i * 7 % 30);
    }
    for (Index i = 0; i < 30; i++) {
        ck_assert_int_eq(heap_pop(&heap).index, i % 10 * 3 + i / 10);
    }
    ARRAY_FREE(&heap);
}

TEST(a_name_map_keeps_the_first_index) {
    Arena arena = {0};
    NameMap map = {.caseless = true};
    for (Index i = 0; i < 100; i++) {
        ck_assert_int_eq(name_map_add(&map, arena_format(&arena, "Guard%d", i), i), NONE);
    }
    ck_assert_int_eq(name_map_add(&map, "GUARD7", 500), 7);
    ck_assert_int_eq(name_map_find_span(&map, "guard42", 6), 4);
    ck_assert_int_eq(name_map_find(&map, "guard"), NONE);
    name_map_free(&map);
    arena_release(&arena);
}

TEST(a_slip_finds_its_word_and_nonsense_does_not) {
    const char *const keys[] = {"max_frames", "max_distance", "min_distance", "id"};
    ck_assert_pstr_eq(text_nearest("max_frmaes", keys, COUNT_OF(keys)), "max_frames");
    ck_assert_pstr_eq(text_nearest("frames", keys, COUNT_OF(keys)), "max_frames");
    ck_assert_pstr_eq(text_nearest("colour", keys, COUNT_OF(keys)), NULL);
}

TEST(utf8_is_checked_strictly) {
    uint32_t code_point = 0;
    ck_assert_uint_eq(text_decode_utf8("\xF0\x9F\x98\x80", 4, &code_point), 4);
    ck_assert_uint_eq(code_point, 0x1F600);
    ck_assert_uint_eq(text_decode_utf8("\xF0\x9F\x98\x80", 3, &code_point), 0);
    ck_assert_uint_eq(text_decode_utf8("\xC0\x80", 2, &code_point), 0);
    ck_assert_uint_eq(text_decode_utf8("\xED\xA0\x80", 3, &code_point), 0);
}

TEST(columns_count_characters_on_long_lines) {
    Arena arena = {0};
    Buffer text = {0};
    buffer_add_text(&text, "first\n");
    for (int i = 0; i < 3000; i++) {
        buffer_add_text(&text, "\xC3\xA9");
    }
    buffer_add_text(&text, "\nlast");
    const Source *source = source_from_text(&arena, "a.yaml", text.bytes);
    const SourceLine middle = place_line(place_at(source, 6 + 2 * 2500));
    ck_assert_uint_eq(middle.line, 2);
    ck_assert_uint_eq(middle.column, 2501);
    ck_assert_uint_eq(middle.length, 6000);
    ck_assert_str_eq(place_text(&arena, place_at(source, text.length)), "a.yaml:3");
    ck_assert_uint_eq(place_line(place_at(source, 5)).line, 1);
    buffer_free(&text);
    arena_release(&arena);
}

TEST(paths_split_and_join) {
    Arena arena = {0};
    ck_assert_str_eq(path_folder(&arena, "a/b/c.yaml"), "a/b");
    ck_assert_str_eq(path_folder(&arena, "c.yaml"), ".");
    ck_assert_str_eq(path_folder(&arena, "/c.yaml"), "/");
    ck_assert_str_eq(path_join(&arena, "a/", "b"), "a/b");
    ck_assert_str_eq(path_join(&arena, ".", "b"), "b");
    ck_assert_str_eq(path_join(&arena, "a", "/b"), "/b");
    arena_release(&arena);
}
