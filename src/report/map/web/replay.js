// Sets the page up for a replay. It opens on the costliest frame, or on the address's "#frame=N".
import { Chart, FIGURES } from "./chart.js";
import { byId, make, typedById } from "./dom.js";
import { Motion } from "./motion.js";
import { unpack } from "./packed.js";
import { showAssumptions, showFindings, showHeader, showMeasures } from "./panel.js";
import { Playback, bindPlayback } from "./playback.js";
import { addPlayersToLegend } from "./players.js";
import { addLineToLegend } from "./symbols.js";
import { showTriggers } from "./trigger_list.js";
import { amount, clockText, counted, distanceText, frameTime } from "./words.js";
/** @import { MapView } from "./view.js" */

/** @param {PageData} data @param {ReplayData} replay @param {boolean} hasMovers @returns {string[]} */
function replayRemarks(data, replay, hasMovers) {
  const error = distanceText(data, Number(Math.max(replay.places.error, replay.paths.error).toPrecision(1)));
  const sampled = hasMovers && replay.sample_every > 1;
  return [
    replay.stride > 1 ? `This page holds one frame in ${amount(replay.stride)}, the peak and each finding's.` : "",
    "States and figures are exact.",
    sampled
      ? `Places are thinned: sampled every ${amount(replay.sample_every)} frames, to about ${error}, and interpolated.`
      : `Places are kept to about ${error}.`,
    replay.stretch > 1
      ? `The chart's line is the mean of every ${amount(replay.stretch)} frames, and its area their peak.`
      : "",
  ];
}

/** @param {PageData} data @param {ReplayData} replay */
function showReplayHeader(data, replay) {
  const length = clockText((replay.frames - 1) / replay.frame_rate, 0);
  const sizes = `${counted(replay.frames, "frame")} and ${counted(data.entities.total, "entity", "entities")}`;
  showHeader(
    data,
    `Replay of ${length}: ${sizes}.`,
    { "Mean frame": replay.mean_cost_us, "Peak frame": replay.peak_cost_us },
    replay.unoptimized_cost_us,
  );
}

/**
 * @param {PageData} data @param {ReplayData} replay @param {(measure: Measure) => void} choose
 * @returns {(stop: number) => void}
 */
function showReplayFigures(data, replay, choose) {
  const values = Object.fromEntries(
    Object.entries(replay.figures).map(([name, figure]) => [name, unpack(figure.values, figure.unit)]),
  );
  /** @type {Measure[]} */
  const measures = ["cost_us", "thinks", "active"];
  if (replay.figures.resident_bytes.most.some((bytes) => bytes > 0)) measures.splice(1, 0, "resident_bytes");
  const showValues = showMeasures(data, measures, choose);
  const frozen = make("b", "");
  frozen.id = "figure-frozen";
  frozen.style.minWidth = `${amount(Math.max(...replay.figures.frozen.most)).length}ch`;
  byId("measures").append(make("span", "", "Frozen", frozen));
  return (stop) => {
    showValues((measure) => values[FIGURES[measure][0]][stop] / FIGURES[measure][1]);
    frozen.textContent = amount(values.frozen[stop]);
  };
}

/** @param {ReplayData} replay @param {number} frame */
function showMoment(replay, frame) {
  const scrub = typedById("scrub", HTMLInputElement);
  byId("clock").textContent = frameTime(replay, frame);
  byId("frame").textContent = `frame ${frame}${frame === replay.peak_frame ? ", the costliest" : ""}`;
  scrub.valueAsNumber = frame;
  scrub.setAttribute("aria-valuetext", `${frameTime(replay, frame)}, frame ${frame}`);
}

/** @param {MapView} view @param {ReplayData} replay */
export function openReplay(view, replay) {
  const { data } = view.world;
  const motion = new Motion(view.world, replay);
  const chart = new Chart(data, replay);
  const showFigures = showReplayFigures(data, replay, (measure) => {
    chart.measure = measure;
    chart.draw(view.world.frame);
  });
  const playback = new Playback(replay, (frame, stop) => {
    motion.moveTo(frame);
    showMoment(replay, frame);
    showFigures(stop);
    chart.draw(frame);
    view.refresh();
  });
  for (const id of ["transport", "timeline", "follow"]) byId(id).hidden = false;
  byId("follow").onclick = () => view.follow(!view.following);
  view.layers = { under: (pen) => motion.drawPaths(pen, view.camera) };
  showTriggers(view, replay, (frame) => playback.reach(frame));
  view.extent = view.extent.concat(motion.paths.frames.map((_, corner) => motion.paths.corner(corner)));
  addLineToLegend("path", "behind", 1.6);
  addPlayersToLegend(data, replay.has_headings);
  showReplayHeader(data, replay);
  showAssumptions(data, replayRemarks(data, replay, motion.places.rows.length > 0));
  showFindings(view, { timeOf: (frame) => frameTime(replay, frame), jump: (frame) => playback.jump(frame) });
  bindPlayback(playback, chart);
  new ResizeObserver(() => chart.draw(view.world.frame)).observe(chart.canvas);
  const followAddress = () => playback.jump(Number(/^#frame=(\d+)$/.exec(location.hash)?.[1] ?? replay.peak_frame));
  addEventListener("hashchange", followAddress);
  followAddress();
}
