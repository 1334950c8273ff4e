// Sets the page up for a survey. Choosing a viewpoint puts the players there, and shows what wakes.
import { byId, make, pressOnly } from "./dom.js";
import { Heat, LOAD_MEASURES } from "./heat.js";
import { TURN, fillIn, ink, strokeIn } from "./ink.js";
import { showAssumptions, showEntries, showFindings, showHeader, showMeasures } from "./panel.js";
import { addPlayersToLegend } from "./players.js";
import { MEASURES, amount, counted, distanceText, placeText } from "./words.js";
/** @import { MapView } from "./view.js" */
/** @import { World } from "./world.js" */

/** @param {SurveyData} survey @returns {Viewpoint[]} the heaviest first */
function spotsOf(survey) {
  return survey.viewpoints.filter((viewpoint) => viewpoint.kind === "spot");
}

/** @param {World} world @param {SurveyData} survey @param {Viewpoint} viewpoint @returns {Node[]} */
function viewpointEntry(world, survey, viewpoint) {
  const rank = spotsOf(survey).indexOf(viewpoint) + 1;
  const near = world.entities.names[viewpoint.near] ?? world.entities.ids[viewpoint.near];
  const titles = {
    party: `${survey.players} players who split up`,
    spot: near === undefined ? `Spot ${rank}` : `${rank}. Near ${near}`,
    start: "At the start",
    far: "Far from everything",
  };
  const facts = [viewpoint.when, `${amount(viewpoint.load.active)} awake`, viewpoint.places.map(placeText).join("; ")];
  const over = viewpoint.load.cost_us > (world.data.budget.cost_us ?? Infinity);
  return [
    make(
      "span",
      "head",
      make("b", "", titles[viewpoint.kind]),
      make("b", over ? "over" : "", MEASURES.cost_us.text(viewpoint.load.cost_us)),
    ),
    make("span", "aside", facts.filter(Boolean).join(" · ")),
  ];
}

/**
 * A numbered pin whose point is on the spot.
 * @param {Pen} pen @param {Point} pixel @param {number} number
 */
function drawPin(pen, [x, y], number) {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y - 20, 10, TURN * 0.41, TURN * 0.09);
  pen.closePath();
  strokeIn(pen, "paper", 3);
  fillIn(pen, "player");
  pen.textAlign = "center";
  pen.fillStyle = ink("paper");
  pen.fillText(String(number), x, y - 19.5);
}

/** @param {PageData} data @param {SurveyData} survey */
function showSurveyText(data, survey) {
  const { step, merged } = survey.heat;
  const sizes = `${counted(survey.places, "place")} and ${counted(data.entities.total, "entity", "entities")}`;
  showHeader(
    data,
    `Survey of ${sizes}.`,
    { "Average place": survey.mean.cost_us, "Worst place": survey.max.cost_us },
    survey.unoptimized.cost_us,
  );
  showAssumptions(data, [
    `The grid's step is ${distanceText(data, step)}; a spot may lie between its places.`,
    merged > 1 ? `Each cell shows the most of ${merged} by ${merged} places.` : "",
    survey.players > 1
      ? "The heat is for one player who moves while the others stay put; the numbered spots are for one player alone."
      : "",
    "Entities are at their starts, awake or frozen as the chosen place leaves them.",
  ]);
}

/** @param {MapView} view @param {SurveyData} survey */
export function openSurvey(view, survey) {
  const { world, camera } = view;
  const { data } = world;
  // Nothing moves in a survey.
  data.ground.rings = data.ground.rings.filter((ring) => !ring.moving);
  const heat = new Heat(survey);
  const spots = spotsOf(survey);
  /** @type {(measure: LoadMeasure) => void} */
  const chooseMeasure = (measure) => {
    heat.choose(measure, data.budget[measure]);
    view.refresh();
  };
  const showValues = showMeasures(data, LOAD_MEASURES, chooseMeasure);
  /** @type {(index: number) => void} */
  const showViewpoint = (index) => {
    const { places, load } = survey.viewpoints[index];
    world.frame = index;
    world.players = places.map(([x, y], player) => ({ name: `player ${player + 1}`, x, y, heading: null, zoom: 1 }));
    showValues((measure) => load[measure]);
  };
  const buttons = showEntries(
    "spots",
    survey.viewpoints.map((viewpoint) => viewpointEntry(world, survey, viewpoint)),
    (index) => {
      const { places } = survey.viewpoints[index];
      showViewpoint(index);
      view.showAround(places.length > 0 ? places : view.extent);
    },
  );
  view.layers = {
    under: (pen) => heat.draw(pen, camera),
    over: (pen) => {
      // The worst goes on top.
      for (let rank = spots.length; rank > 0; rank--) drawPin(pen, camera.toScreen(spots[rank - 1].places[0]), rank);
    },
    describePlace: (place) => heat.describe(place),
  };
  view.extent = view.extent.concat(survey.viewpoints.flatMap((viewpoint) => viewpoint.places));
  for (const id of ["spots-section", "ramp"]) byId(id).hidden = false;
  addPlayersToLegend(data, false);
  showSurveyText(data, survey);
  showFindings(view);
  chooseMeasure("cost_us");
  pressOnly(buttons, 0);
  showViewpoint(0);
}
