// Sets the page up for a replay. It opens on the costliest frame, or on the one that its address names.
import { costOfAll, listAwake, showAwake } from "./awake_list.js";
import { Chart, FIGURES } from "./chart.js";
import { byId, make, typedById } from "./dom.js";
import { FindingList } from "./findings.js";
import { addJumpsToLegend, drawJumps } from "./jumps.js";
import { Motion } from "./motion.js";
import { unpack } from "./packed.js";
import { aiTotals, showAssumptions, showHeader, showMeasures } from "./panel.js";
import { Playback, bindPlayback } from "./playback.js";
import { addPlayersToLegend } from "./players.js";
import { addLineToLegend } from "./symbols.js";
import { showTriggers } from "./trigger_list.js";
import { MEASURES, amount, clockText, counted, distanceText, frameTime, gameTime } from "./words.js";
/** @import { MapView } from "./view.js" */

/** How long a teleport's arrow stays, as the viewer's time goes. */
const JUMP_SECONDS = 3;

/** @param {PageData} data @param {ReplayData} replay @param {boolean} hasMovers @returns {string[]} */
function replayRemarks(data, replay, hasMovers) {
  const error = distanceText(data, Number(Math.max(replay.places.error, replay.paths.error).toPrecision(1)));
  const jumps = unpack(replay.teleports.frames).length;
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
    replay.history.has_shed ? "Think rates change too often to hold, so entities' costs are at the full rate." : "",
    replay.explanations.any_bare ? "Some cards lack their limits and lines: lodlint why has them." : "",
    jumps < replay.teleports.total ? `${amount(jumps)} of ${amount(replay.teleports.total)} teleports are drawn.` : "",
  ];
}

/** @param {PageData} data @param {ReplayData} replay */
function showReplayHeader(data, replay) {
  const length = clockText((replay.frames - 1) / replay.frame_rate, 0);
  const { values, unit, most } = replay.figures.ai;
  const replayed = { ai: unpack(values, unit)[0], ai_most: Math.max(...most) };
  const sizes = `${counted(replay.frames, "frame")} and ${counted(replay.entity_count, "entity", "entities")}`;
  showHeader(
    data,
    `Replay of ${length}: ${sizes}.`,
    [
      ...aiTotals(replay.has_recorded ? replayed : data.headcount, "Most AI awake", replay.peak_ai_active),
      ["Mean frame", "cost_us", replay.mean_cost_us],
      ["Peak frame", "cost_us", replay.peak_cost_us],
    ],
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
  const measures = ["ai_active", "cost_us", "thinks", "active"];
  if (replay.figures.resident_bytes.most.some((bytes) => bytes > 0)) measures.splice(2, 0, "resident_bytes");
  const showValues = showMeasures(data, measures, choose);
  // With those that are awake, these make up the header's count.
  const [frozen, absent] = ["Frozen", "Absent"].map((label) => {
    const figure = make("b", "");
    figure.id = `figure-${label.toLowerCase()}`;
    figure.style.minWidth = `${amount(replay.entity_count).length}ch`;
    byId("measures").append(make("span", "", label, figure));
    return figure;
  });
  return (stop) => {
    showValues((measure) => values[FIGURES[measure][0]][stop] / FIGURES[measure][1]);
    frozen.textContent = amount(values.frozen[stop]);
    absent.textContent = amount(replay.entity_count - values.frozen[stop] - values.active[stop]);
  };
}

/** @param {ReplayData} replay @param {number} frame */
function showMoment(replay, frame) {
  const scrub = typedById("scrub", HTMLInputElement);
  byId("clock").textContent = gameTime(replay, frame) || frameTime(replay, frame);
  byId("elapsed").textContent = replay.clock === null ? "" : frameTime(replay, frame);
  byId("frame").textContent = `frame ${frame}${frame === replay.peak_frame ? ", the costliest" : ""}`;
  scrub.valueAsNumber = frame;
  scrub.setAttribute("aria-valuetext", `${frameTime(replay, frame)}, frame ${frame}`);
}

/**
 * One frame costs more or less than the means add up to, by who thinks on it and by what no entity is charged.
 * @param {MapView} view @param {ReplayData} replay @param {Playback} playback
 */
function followAwake(view, replay, playback) {
  const costs = unpack(replay.figures.cost_ns.values, replay.figures.cost_ns.unit);
  view.followers.push(() => {
    const awake = listAwake(view.world);
    const [mean, now] = [costOfAll(awake), costs[playback.stop] / 1000].map(MEASURES.cost_us.text);
    showAwake(view, awake, mean === now ? `In all ${mean}.` : `In all ${mean}; this very frame costs ${now}.`);
  });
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
  for (const id of ["transport", "timeline", "follow", "colouring"]) byId(id).hidden = false;
  byId("follow").onclick = () => view.follow(!view.following);
  const jumpFrames = () => Math.max(replay.stride, JUMP_SECONDS * Math.max(1, playback.pace) * replay.frame_rate);
  view.layers = {
    under: (pen) => motion.drawPaths(pen, view.camera),
    between: (pen) => drawJumps(pen, view.camera, view.world, jumpFrames()),
  };
  view.reach = (frame) => playback.reach(frame);
  followAwake(view, replay, playback);
  view.address.isBusy = () => playback.request !== null;
  view.address.parts.push({
    read: (fields) => playback.jump(Number(/^\d+$/.exec(fields.get("frame") ?? "")?.[0] ?? replay.peak_frame)),
    write: () => ({ frame: String(playback.frame) }),
  });
  showTriggers(view, replay, view.reach);
  if (replay.teleports.total > 0) addJumpsToLegend();
  view.extent = view.extent.concat(motion.paths.frames.map((_, corner) => motion.paths.corner(corner)));
  addLineToLegend("path", "behind", 1.6);
  addPlayersToLegend(data, replay.has_headings);
  showReplayHeader(data, replay);
  showAssumptions(data, replayRemarks(data, replay, motion.places.rows.length > 0));
  new FindingList(
    view,
    ({ frame }) => (frame === undefined ? "" : gameTime(replay, frame) || frameTime(replay, frame)),
    (index) => playback.jump(data.findings[index].frame ?? playback.frame),
  );
  bindPlayback(playback, chart);
  new ResizeObserver(() => chart.draw(view.world.frame)).observe(chart.canvas);
}
