// A survey's grid as a heat map. Its colours darken steadily, and keep clear of the entities' blue and red.
import { byId, make, typedById } from "./dom.js";
import { penOf, strokeIn, traceLine } from "./ink.js";
import { unpack } from "./packed.js";
import { MEASURES, placeText } from "./words.js";
/** @import { Camera } from "./camera.js" */

/** Red, green, blue and opacity, from the least load to the most. */
const HEAT_COLOURS = [
  [255, 240, 170, 0],
  [253, 228, 140, 190],
  [246, 188, 72, 225],
  [214, 135, 28, 235],
  [128, 76, 18, 240],
];
const WALL_COLOUR = [110, 115, 122, 60];

/** @type {LoadMeasure[]} */
export const LOAD_MEASURES = ["ai_active", "cost_us", "thinks", "active"];

/** @param {number} part from 0 to 1 @returns {number[]} */
function heatColour(part) {
  const along = part * (HEAT_COLOURS.length - 1);
  const low = Math.min(Math.floor(along), HEAT_COLOURS.length - 2);
  return HEAT_COLOURS[low].map((channel, index) => channel + (HEAT_COLOURS[low + 1][index] - channel) * (along - low));
}

/** @param {HTMLCanvasElement} canvas @param {(column: number, row: number) => number[]} colourAt */
function paintPixels(canvas, colourAt) {
  const image = new ImageData(canvas.width, canvas.height);
  for (let at = 0; at < canvas.width * canvas.height; at++)
    image.data.set(colourAt(at % canvas.width, Math.floor(at / canvas.width)), 4 * at);
  penOf(canvas).putImageData(image, 0, 0);
}

/** @param {number} least @param {number} most @param {number} budget @returns {string} */
function budgetVerdict(least, most, budget) {
  if (least > budget) return "everywhere over the budget of";
  return most > budget ? "outlined where it is over the budget of" : "nowhere over the budget of";
}

export class Heat {
  /** @param {SurveyData} survey */
  constructor(survey) {
    const { heat } = survey;
    this.survey = survey;
    this.side = heat.step * heat.merged;
    this.cells = {
      cost_us: unpack(heat.cost_us, heat.quantum),
      ai: unpack(heat.ai, heat.quantum),
      ai_active: unpack(heat.ai_active, heat.quantum),
      active: unpack(heat.active, heat.quantum),
      thinks: unpack(heat.thinks, heat.quantum),
    };
    this.image = make("canvas", "");
    this.image.width = heat.columns;
    this.image.height = heat.rows;
    /** The cells over the budget of the measure shown. @type {boolean[]} */
    this.over = [];
  }

  /**
   * Colours the map and its key.
   * @param {LoadMeasure} measure @param {number | null} budget
   */
  choose(measure, budget) {
    const { columns, rows } = this.survey.heat;
    const cells = this.cells[measure];
    const most = this.survey.max[measure];
    const least = cells.reduce((low, value) => (value < 0 ? low : Math.min(low, value)), most);
    paintPixels(this.image, (column, row) => {
      const value = cells[(rows - 1 - row) * columns + column];
      return value < 0 ? WALL_COLOUR : heatColour(most > least ? Math.min(1, (value - least) / (most - least)) : 0);
    });
    this.over = cells.map((value) => value > (budget ?? Infinity));
    const ramp = typedById("ramp-colours", HTMLCanvasElement);
    paintPixels(ramp, (column) => heatColour(column / (ramp.width - 1)));
    byId("ramp-low").textContent = MEASURES[measure].text(least);
    byId("ramp-high").textContent = MEASURES[measure].text(most);
    const verdict = budget === null ? "" : `; ${budgetVerdict(least, most, budget)} ${MEASURES[measure].text(budget)}`;
    byId("ramp-note").textContent = `${MEASURES[measure].label} with a player at each place${verdict}`;
  }

  /**
   * Adds the edge of what is over budget.
   * @param {Pen} pen @param {Point} corner the south-west one @param {number} side
   */
  traceExcess(pen, [left, bottom], side) {
    const { columns } = this.survey.heat;
    this.over.forEach((over, cell) => {
      if (!over) return;
      const column = cell % columns;
      const [x, y] = [left + column * side, bottom - Math.floor(cell / columns) * side];
      if (column > 0 && !this.over[cell - 1])
        traceLine(pen, [
          [x, y],
          [x, y - side],
        ]);
      if (column < columns - 1 && !this.over[cell + 1])
        traceLine(pen, [
          [x + side, y],
          [x + side, y - side],
        ]);
      if (this.over[cell - columns] === false)
        traceLine(pen, [
          [x, y],
          [x + side, y],
        ]);
      if (this.over[cell + columns] === false)
        traceLine(pen, [
          [x, y - side],
          [x + side, y - side],
        ]);
    });
  }

  /** @param {Pen} pen @param {Camera} camera */
  draw(pen, camera) {
    const { west, south, columns, rows } = this.survey.heat;
    const [left, bottom] = camera.toScreen([west, south]);
    const side = this.side * camera.scale;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.image, left, bottom - rows * side, columns * side, rows * side);
    pen.beginPath();
    this.traceExcess(pen, [left, bottom], side);
    strokeIn(pen, "text", 1.4);
  }

  /** @param {Point} place @returns {Card | null} */
  describe([x, y]) {
    const { west, south, columns, rows, merged } = this.survey.heat;
    const [column, row] = [x - west, y - south].map((offset) => Math.floor(offset / this.side));
    const cell = row * columns + column;
    if (column < 0 || column >= columns || row < 0 || row >= rows) return null;
    if (this.cells.cost_us[cell] < 0) return { title: "Inside a wall", lines: [] };
    const middle = placeText([west + (column + 0.5) * this.side, south + (row + 0.5) * this.side]);
    const lines = LOAD_MEASURES.map(
      (measure) => /** @type {Line} */ ([MEASURES[measure].label, MEASURES[measure].text(this.cells[measure][cell])]),
    );
    return {
      title: `${merged > 1 ? "The most near" : "A player at"} ${middle}`,
      lines: [...lines, ["Click", "to stand here"]],
    };
  }
}
