/* The most that lodlint accepts. Input past one of these gets the `limit` finding. */
#ifndef LODLINT_BASE_INPUT_LIMITS_H
#define LODLINT_BASE_INPUT_LIMITS_H

enum {
    LIMIT_NESTING = 64,
    LIMIT_INCLUDE_DEPTH = 16,
    LIMIT_ALIAS_NODES = 4000000,
    LIMIT_VALUES = 24000000,
    LIMIT_FILE_BYTES = 256 * 1024 * 1024,
    LIMIT_MAP_BYTES = 1024 * 1024 * 1024,
    LIMIT_STREAM_TOKEN_BYTES = 16 * 1024 * 1024,
    LIMIT_ENTITIES = 1000000,
    LIMIT_CONFIG_VALUES = 16000000, /* of a mission.sqm or description.ext, at 32 bytes each */
    LIMIT_AREA_DEPTH = 4096,
    LIMIT_DAYS = 366,
    LIMIT_PLAYERS = 1024,
    LIMIT_MACHINES = 1024,
    LIMIT_ENEMY_PAIRS = 4096,
    LIMIT_BANDS = 32,
    LIMIT_POLICIES = 1024,
    LIMIT_MOUNTS = 256,
    LIMIT_TRIGGERS = 100000,
    LIMIT_TIMING_SAMPLES = 4000000,
    LIMIT_TIMING_COLUMNS = 10000,
    LIMIT_SWAP_CHAINS = 256,
    LIMIT_FRAMES = 100000000
};

/* Of a file that is read as a stream. The offsets of its places must fit in 32 bits. */
#define LIMIT_STREAM_BYTES 0x80000000U

#endif
