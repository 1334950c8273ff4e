// Sets the page up for a survey. A spot, a pin, a cell or a finding puts the player there, and shows what wakes.
import { showAdvice } from "./advice.js";
import { listAwake, showAwake } from "./awake_list.js";
import { byId, make, pressOnly } from "./dom.js";
import { FindingList, idsNamedBy } from "./findings.js";
import { Heat, LOAD_MEASURES } from "./heat.js";
import { SURVEY_CHANNEL, WAKING } from "./history.js";
import { TURN, fillIn, ink, strokeIn } from "./ink.js";
import { aiTotals, showAssumptions, showEntries, showHeader, showMeasures } from "./panel.js";
import { addPlayersToLegend } from "./players.js";
import { Stands } from "./stands.js";
import { MEASURES, amount, counted, distanceText, placeText } from "./words.js";
/** @import { MapView } from "./view.js" */
/** @import { World } from "./world.js" */

const PIN_HEIGHT = 20;
const PIN_RADIUS = 10;

/** @param {SurveyData} survey @returns {Viewpoint[]} the heaviest first */
function spotsOf(survey) {
  return survey.viewpoints.filter((viewpoint) => viewpoint.kind === "spot");
}

/** @param {World} world @param {SurveyData} survey @param {Viewpoint} viewpoint @returns {Node[]} */
function viewpointEntry(world, survey, viewpoint) {
  const rank = spotsOf(survey).indexOf(viewpoint) + 1;
  const near = viewpoint.near >= 0 ? world.label({ row: viewpoint.near }) : undefined;
  const titles = {
    party: `${survey.players} players who split up`,
    spot: near === undefined ? `Spot ${rank}` : `${rank}. Near ${near}`,
    start: "At the start",
    far: "Far from everything",
    finding: "",
  };
  const facts = [
    viewpoint.when,
    `${amount(viewpoint.load.ai_active)} AI awake`,
    viewpoint.places.map(placeText).join("; "),
  ];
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
  pen.arc(x, y - PIN_HEIGHT, PIN_RADIUS, TURN * 0.41, TURN * 0.09);
  pen.closePath();
  strokeIn(pen, "paper", 3);
  fillIn(pen, "player");
  pen.textAlign = "center";
  pen.fillStyle = ink("paper");
  pen.fillText(String(number), x, y - PIN_HEIGHT + 0.5);
}

/** @param {PageData} data @param {SurveyData} survey */
function showSurveyText(data, survey) {
  const { step, merged } = survey.heat;
  const { total, slots } = data.entities;
  const sizes = `${counted(survey.places, "place")} and ${counted(total - slots, "entity", "entities")}`;
  showHeader(
    data,
    `Survey of ${sizes}.`,
    [
      ...aiTotals(data.headcount, "Awake at the worst place", survey.max.ai_active),
      ["Average place", "cost_us", survey.mean.cost_us],
      ["Worst place", "cost_us", survey.max.cost_us],
    ],
    survey.unoptimized.cost_us,
  );
  showAssumptions(data, [
    `The grid's step is ${distanceText(data, step)}; a spot may lie between its places.`,
    merged > 1 ? `Each cell shows the most of ${merged} by ${merged} places.` : "",
    survey.players > 1
      ? "The heat is for one player who moves while the others stay put; the numbered spots are for one player alone."
      : "",
    survey.stand_every * survey.stand_stride > 1 ? "A click stands on the nearest cell that the page holds." : "",
    survey.viewpoints[0].when === null
      ? "Entities are at their starts, awake or frozen as the chosen place leaves them."
      : "Each place is shown at its worst time, with the NPCs where they then are.",
  ]);
}

/** Where the players stand. */
class Standing {
  /** @param {MapView} view @param {SurveyData} survey @param {(load: SteadyLoad) => void} showLoad */
  constructor(view, survey, showLoad) {
    this.view = view;
    this.showLoad = showLoad;
    this.stands = new Stands(survey);
    /** @type {(Viewpoint & Standpoint)[]} */
    this.viewpoints = survey.viewpoints.map((viewpoint, frame) => ({ ...viewpoint, frame }));
    /** @type {Standpoint} */
    this.here = this.viewpoints[0];
    const listed = this.viewpoints.filter(({ kind }) => kind !== "finding");
    this.buttons = showEntries(
      "spots",
      listed.map(({ frame }) => viewpointEntry(view.world, survey, survey.viewpoints[frame])),
      (index) => {
        this.stand(listed[index]);
        view.showAround(listed[index].places.length > 0 ? listed[index].places : view.extent);
      },
    );
  }

  /** @param {Standpoint | undefined} standpoint */
  stand(standpoint) {
    if (standpoint === undefined) return;
    const { world } = this.view;
    const { frame, places, load, when } = standpoint;
    this.here = standpoint;
    world.frame = frame;
    world.players = places.map(([x, y], track) => {
      return { name: `player ${track + 1}`, track, x, y, z: 0, heading: null, zoom: 1, mount: 0, quiet: false };
    });
    for (let row = 0; row < world.count; row++) {
      const [x, y] = world.start(row);
      world.xs[row] = x + world.now(row, SURVEY_CHANNEL.east) * world.data.quantum;
      world.ys[row] = y + world.now(row, SURVEY_CHANNEL.north) * world.data.quantum;
    }
    const where = places.length > 0 ? `at ${places.map(placeText).join("; ")}` : "far from everything";
    byId("awake-note").textContent = when === null ? where : `${where}, ${when}`;
    pressOnly(this.buttons, frame);
    this.showLoad(load);
    this.view.refresh();
  }

  /**
   * At its position, else by the first thing that it names.
   * @param {number} index
   */
  standAtFinding(index) {
    const { world } = this.view;
    const [row] = world.subjectsWithIds(idsNamedBy(world.data.findings[index])).flatMap((each) => world.rowsOf(each));
    const own = this.viewpoints.find(({ finding }) => finding === index);
    this.stand(own ?? (row === undefined ? undefined : this.stands.nearest(world.place(row))));
  }

  /** @param {Point} pixel @returns {boolean} whether a pin is there */
  standAtPin([x, y]) {
    const spot = this.viewpoints.find(({ kind, places }) => {
      const pin = kind === "spot" && this.view.camera.toScreen(places[0]);
      return pin && Math.hypot(pin[0] - x, pin[1] - PIN_HEIGHT - y) <= PIN_RADIUS + 2;
    });
    this.stand(spot);
    return spot !== undefined;
  }

  /** @returns {AddressPart} */
  addressPart() {
    return {
      read: (fields) => {
        const [x, y] = (fields.get("at") ?? "").split(",").map(parseFloat);
        const cell = Number.isFinite(x + y) ? this.stands.nearest([x, y]) : undefined;
        this.stand(cell ?? this.viewpoints[Number(fields.get("spot")) - 1] ?? this.viewpoints[0]);
      },
      write: () => {
        const { frame, places } = this.here;
        return /** @type {AddressFields} */ (
          frame < this.viewpoints.length ? { spot: String(frame + 1) } : { at: placeText(places[0]) }
        );
      },
    };
  }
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
  const standing = new Standing(view, survey, (load) => showValues((measure) => load[measure]));
  view.address.parts.push(standing.addressPart());
  const findings = new FindingList(
    view,
    () => "",
    (index) => standing.standAtFinding(index),
  );
  view.followers.push(() => {
    const awake = listAwake(world);
    /** @type {(item: AwakeSubject) => number} */
    const isAlways = ({ rows }) => Number(world.now(rows[0], SURVEY_CHANNEL.waking) === WAKING.always);
    showAwake(
      view,
      [...awake].sort((a, b) => isAlways(a) - isAlways(b)),
      "",
    );
    showAdvice(world, survey, awake, findings);
  });
  view.layers = {
    under: (pen) => heat.draw(pen, camera),
    over: (pen) => {
      // The worst goes on top.
      for (let rank = spots.length; rank > 0; rank--) drawPin(pen, camera.toScreen(spots[rank - 1].places[0]), rank);
    },
    describePlace: (place) => heat.describe(place),
    takeClick: (pixel) => standing.standAtPin(pixel),
    clickPlace: (place) => standing.stand(standing.stands.nearest(place)),
  };
  view.extent = view.extent.concat(survey.viewpoints.flatMap((viewpoint) => viewpoint.places));
  for (const id of ["spots-section", "ramp"]) byId(id).hidden = false;
  byId("awake-title").textContent = "Awake with a player";
  addPlayersToLegend(data, false);
  showSurveyText(data, survey);
  chooseMeasure("cost_us");
}
