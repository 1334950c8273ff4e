// The baseline for reading: parses one mission.sqm with arma-class-parser, and does nothing else.
const fs = require("fs");
const parser = require("arma-class-parser");

process.exit(parser.parse(fs.readFileSync(process.argv[2], "utf8")).Mission ? 0 : 1);
