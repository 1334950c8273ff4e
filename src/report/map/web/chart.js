// The timeline: one measure over the whole replay, against its budget.
import { typedById } from "./dom.js";
import { fillIn, freshPen, strokeIn, traceLine, writeLabel } from "./ink.js";
import { MEASURES, clockText, gameTime, roundBelow } from "./words.js";

const CHART_MARGIN = { left: 72, right: 8, top: 16, bottom: 18 };
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const LEAST_TICK_PIXELS = 90;
const LEAST_CLOCK_TICK_PIXELS = 130;

/** Which of a replay's figures each measure is, and how many of it make one. */
export const FIGURES = /** @type {const} */ ({
  cost_us: ["cost_ns", 1000],
  ai_active: ["ai_active", 1],
  ai: ["ai", 1],
  active: ["active", 1],
  thinks: ["thinks", 1],
  resident_bytes: ["resident_bytes", 1],
});

export class Chart {
  /** @param {PageData} data @param {ReplayData} replay */
  constructor(data, replay) {
    this.data = data;
    this.replay = replay;
    this.canvas = typedById("chart", HTMLCanvasElement);
    /** @type {Measure} */
    this.measure = "cost_us";
  }

  /** @returns {{left: number, right: number, top: number, bottom: number}} */
  get plot() {
    const { left, right, top, bottom } = CHART_MARGIN;
    return { left, top, right: this.canvas.clientWidth - right, bottom: this.canvas.clientHeight - bottom };
  }

  /** @param {number} x @returns {number} */
  frameAt(x) {
    const { left, right } = this.plot;
    return Math.round(((x - left) / (right - left)) * (this.replay.frames - 1));
  }

  /** @param {number} frame of the playhead */
  draw(frame) {
    const pen = freshPen(this.canvas);
    const [name, per] = FIGURES[this.measure];
    const figure = this.replay.figures[name];
    const budget = this.data.budget[this.measure];
    const plot = this.plot;
    const ceiling = 1.06 * (Math.max(Math.max(...figure.most) / per, budget ?? 0) || 1);
    /** @type {ChartAxes} */
    const axes = {
      ...plot,
      x: (at) => plot.left + (plot.right - plot.left) * Math.min(1, at / Math.max(1, this.replay.frames - 1)),
      y: (value) => plot.bottom - ((plot.bottom - plot.top) * value) / ceiling,
    };
    this.drawValueTicks(pen, axes, ceiling);
    this.drawTimeTicks(pen, axes);
    this.drawFigure(pen, axes, figure, per, ["band", "awake"]);
    if (budget !== null) this.drawExcess(pen, axes, figure, per, budget);
    this.drawFindings(pen, axes);
    pen.beginPath();
    traceLine(pen, [
      [axes.x(frame), axes.top - 4],
      [axes.x(frame), axes.bottom + 3],
    ]);
    strokeIn(pen, "text", 2);
  }

  /** @param {Pen} pen @param {ChartAxes} axes @param {number} ceiling */
  drawValueTicks(pen, axes, ceiling) {
    const unit = this.measure === "resident_bytes" ? 2 ** 20 : 1;
    const step = unit * roundBelow(ceiling / unit / 1.7);
    for (let value = 0; value <= ceiling; value += step) {
      const y = Math.round(axes.y(value)) + 0.5;
      pen.beginPath();
      traceLine(pen, [
        [axes.left, y],
        [axes.right, y],
      ]);
      strokeIn(pen, "grid", 1);
      writeLabel(pen, MEASURES[this.measure].text(value), [axes.left - 8, y], "quiet", "right");
    }
  }

  /** @param {Pen} pen @param {ChartAxes} axes */
  drawTimeTicks(pen, axes) {
    const { frames, frame_rate: rate, start_time: start } = this.replay;
    const duration = (frames - 1) / rate;
    const least =
      (duration * (this.replay.clock === null ? LEAST_TICK_PIXELS : LEAST_CLOCK_TICK_PIXELS)) /
      Math.max(1, axes.right - axes.left);
    const step = TICK_SECONDS.find((seconds) => seconds >= least) ?? Math.ceil(least / 3600) * 3600;
    for (let tick = 0; tick * step <= duration; tick++) {
      const time = (Math.ceil(start / step) + tick) * step;
      const x = axes.x((time - start) * rate);
      const text = gameTime(this.replay, Math.round((time - start) * rate)).replace(/:00$/, "") || clockText(time, 0);
      if (time - start <= duration)
        writeLabel(pen, text, [x, axes.bottom + 11], "quiet", x > axes.right - 20 ? "right" : "center");
    }
  }

  /**
   * The mean of each stretch as a line, over an area that reaches its peak.
   * @param {Pen} pen @param {ChartAxes} axes @param {FigureData} figure @param {number} per
   * @param {[string, string]} colours
   */
  drawFigure(pen, axes, figure, per, [area, line]) {
    const { stretch } = this.replay;
    /** @type {(values: number[]) => Point[]} */
    const steps = (values) =>
      values.flatMap((value, index) =>
        [index, index + 1].map((edge) => /** @type {Point} */ ([axes.x(edge * stretch), axes.y(value / per)])),
      );
    pen.beginPath();
    traceLine(pen, [[axes.left, axes.bottom], ...steps(figure.most), [axes.right, axes.bottom]]);
    fillIn(pen, area);
    pen.beginPath();
    traceLine(pen, steps(figure.mean));
    strokeIn(pen, line, 1.3);
  }

  /** @param {Pen} pen @param {ChartAxes} axes @param {FigureData} figure @param {number} per @param {number} budget */
  drawExcess(pen, axes, figure, per, budget) {
    const y = axes.y(budget);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, axes.right + 2, y);
    pen.clip();
    this.drawFigure(pen, axes, figure, per, ["excess", "error"]);
    pen.restore();
    pen.beginPath();
    traceLine(pen, [
      [axes.left, y],
      [axes.right, y],
    ]);
    strokeIn(pen, "error", 1, [5, 3]);
    writeLabel(pen, `budget ${MEASURES[this.measure].text(budget)}`, [axes.right - 4, y - 8], "error", "right");
  }

  /** @param {Pen} pen @param {ChartAxes} axes */
  drawFindings(pen, axes) {
    for (const { frame, severity } of [...this.data.findings].reverse()) {
      if (frame === undefined) continue;
      const x = axes.x(frame);
      pen.beginPath();
      traceLine(pen, [
        [x - 5, 2],
        [x + 5, 2],
        [x, 11],
      ]);
      fillIn(pen, severity);
    }
  }
}
