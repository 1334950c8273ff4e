/* Parses a .proc. Its models are skipped, and no count in it is trusted with memory. */
#include "read/darkmod/proc_file.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "read/darkmod/lexer.h"

/* Far past any map, and small enough that products of coordinates stay finite. */
static const double LARGEST_NUMBER = 1e12;

typedef struct {
    TdmLexer lexer;
    Arena *arena;
    TdmProc *proc;
    Index last_area; /* the highest that a node names */
    size_t last_area_offset;
    size_t offset; /* of the last token */
} ProcParser;

static bool is_sound(const ProcParser *parser) {
    return parser->lexer.problem == NULL;
}

static TdmToken expect(ProcParser *parser, TdmTokenKind kind, const char *problem) {
    const TdmToken token = tdm_lexer_next(&parser->lexer);
    parser->offset = token.span.offset;
    if (token.kind != kind) {
        tdm_lexer_fail(&parser->lexer, parser->offset,
                       token.kind == TDM_TOKEN_END ? "the file is truncated here" : problem);
    }
    return token;
}

static double read_real(ProcParser *parser) {
    const TdmSpan word = expect(parser, TDM_TOKEN_WORD, "expected a number").span;
    double value = 0;
    if (!number_parse(word.text, word.length, &value) || !(fabs(value) <= LARGEST_NUMBER)) {
        tdm_lexer_fail(&parser->lexer, word.offset, "expected a number");
        return 0;
    }
    return value;
}

static Index read_whole(ProcParser *parser, Index least, Index most, const char *problem) {
    const double value = read_real(parser);
    if (value < least || value > most || value != floor(value)) {
        tdm_lexer_fail(&parser->lexer, parser->offset, problem);
        return 0;
    }
    return (Index)value;
}

static Vec3 read_vector(ProcParser *parser) {
    Vec3 vector;
    expect(parser, TDM_TOKEN_OPEN_ROUND, "expected a (");
    vector.x = read_real(parser);
    vector.y = read_real(parser);
    vector.z = read_real(parser);
    return vector;
}

static void read_portal(ProcParser *parser) {
    static const char NO_AREA[] = "this portal names an area that the file does not have";
    const Index last_area = parser->proc->area_count - 1;
    TdmPortal portal;
    portal.point_count =
        read_whole(parser, 3, TDM_PORTAL_POINTS, "a portal needs from 3 to 64 points");
    portal.from = read_whole(parser, 0, last_area, NO_AREA);
    portal.to = read_whole(parser, 0, last_area, NO_AREA);
    Vec3 *points = ARENA_NEW(parser->arena, Vec3, (size_t)portal.point_count);
    for (Index i = 0; i < portal.point_count; i++) {
        points[i] = read_vector(parser);
        expect(parser, TDM_TOKEN_CLOSE_ROUND, "expected a )");
    }
    portal.points = points;
    ARRAY_PUSH(&parser->proc->portals, portal);
}

static void read_portals(ProcParser *parser) {
    const Index areas = read_whole(parser, 0, LIMIT_ENTITIES, "the count of areas is out of range");
    const Index count = read_whole(parser, 0, INT32_MAX, "the count of portals is out of range");
    parser->proc->area_count = areas > 0 ? areas : 1;
    parser->proc->portals.count = 0;
    for (Index i = 0; i < count && is_sound(parser); i++) {
        read_portal(parser);
    }
}

static Index read_child(ProcParser *parser, Index node, Index count) {
    const Index child =
        read_whole(parser, -LIMIT_ENTITIES, count - 1, "this child is no node or area of the file");
    if (child > 0 && child <= node) {
        tdm_lexer_fail(&parser->lexer, parser->offset, "a node's child must come after it");
    }
    if (-1 - child > parser->last_area) {
        parser->last_area = -1 - child;
        parser->last_area_offset = parser->offset;
    }
    return child;
}

static void read_nodes(ProcParser *parser) {
    const Index count = read_whole(parser, 0, INT32_MAX, "the count of nodes is out of range");
    parser->proc->nodes.count = 0;
    for (Index i = 0; i < count && is_sound(parser); i++) {
        AreaNode node;
        node.normal = read_vector(parser);
        node.offset = read_real(parser);
        expect(parser, TDM_TOKEN_CLOSE_ROUND, "expected a )");
        node.front = read_child(parser, i, count);
        node.back = read_child(parser, i, count);
        ARRAY_PUSH(&parser->proc->nodes, node);
    }
}

static void read_block(ProcParser *parser) {
    const TdmSpan name = expect(parser, TDM_TOKEN_WORD, "expected the name of a block").span;
    expect(parser, TDM_TOKEN_OPEN_BRACE, "expected a {");
    if (tdm_span_is(name, "interAreaPortals")) {
        read_portals(parser);
    } else if (tdm_span_is(name, "nodes")) {
        read_nodes(parser);
    } else {
        tdm_lexer_skip_block(&parser->lexer, parser->offset, LIMIT_NESTING);
        return;
    }
    expect(parser, TDM_TOKEN_CLOSE_BRACE, "expected a }: the block holds more than its count");
}

static bool starts_second_area(TdmLexer ahead) {
    const bool is_model = tdm_span_is(tdm_lexer_next(&ahead).span, "model");
    (void)tdm_lexer_next(&ahead);
    return is_model && tdm_span_is(tdm_lexer_next(&ahead).span, "_area1");
}

static void read_file(ProcParser *parser) {
    TdmLexer *lexer = &parser->lexer;
    const TdmSpan header = tdm_lexer_next(lexer).span;
    if (!tdm_span_starts_with(header, "mapProcFile")) {
        tdm_lexer_fail(lexer, header.offset, "a .proc starts with mapProcFile003");
    }
    /* dmap writes neither portals nor nodes for a map that is one area. */
    bool has_areas = false;
    for (TdmToken next = tdm_lexer_peek(lexer); is_sound(parser) && next.kind != TDM_TOKEN_END;
         next = tdm_lexer_peek(lexer)) {
        has_areas = has_areas || starts_second_area(*lexer);
        read_block(parser);
    }
    if ((has_areas || parser->proc->area_count > 1) && parser->proc->nodes.count == 0) {
        tdm_lexer_fail(lexer, lexer->at, "the file is truncated here: it has areas but no nodes");
    }
    if (parser->last_area >= parser->proc->area_count) {
        tdm_lexer_fail(lexer, parser->last_area_offset,
                       "this node names an area that the file does not have");
    }
}

bool tdm_proc_parse(Job *job, const Source *source, TdmProc *proc) {
    *proc = (TdmProc){.area_count = 1};
    ProcParser parser = {.lexer = {.source = source}, .arena = &job->arena, .proc = proc};
    read_file(&parser);
    if (!is_sound(&parser)) {
        Finding *finding =
            findings_add(&job->findings, RULE_SYNTAX, place_at(source, parser.lexer.problem_offset),
                         "%s", parser.lexer.problem);
        findings_set_help(&job->findings, finding,
                          "Compile the map again with dmap, or remove the .proc.");
    }
    return is_sound(&parser);
}

void tdm_proc_free(TdmProc *proc) {
    ARRAY_FREE(&proc->portals);
    ARRAY_FREE(&proc->nodes);
}
