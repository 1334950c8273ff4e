// What could be done about the load at the place where a survey's player stands.
import { costOfAll } from "./awake_list.js";
import { byId, make, makeButton, showNodes } from "./dom.js";
import { idsNamedBy } from "./findings.js";
import { CHANNEL, STATE, SURVEY_CHANNEL, WAKING } from "./history.js";
import { MEASURES, counted } from "./words.js";
/** @import { FindingList } from "./findings.js" */
/** @import { World } from "./world.js" */

/** What costs less of a place than this is not worth a word. */
const LEAST_SHARE = 0.05;
const COST_TOLERANCE = 1e-6;
const MOST_RELATED_FINDINGS = 3;

/** @param {AwakeSubject[]} items @returns {string} */
function shareText(items) {
  const groups = items.filter(({ subject }) => "group" in subject).length;
  const singles = items.length - groups;
  const counts = [groups > 0 && counted(groups, "group"), singles > 0 && counted(singles, "entity", "entities")];
  return `${counts.filter(Boolean).join(" and ")}, ${MEASURES.cost_us.text(costOfAll(items))}`;
}

/** @param {World} world @param {SurveyMeans} means @param {AwakeSubject[]} woken @returns {string} */
function aboutWoken(world, means, woken) {
  const tune = means.needs_range
    ? "lodlint tune --range DISTANCE finds shorter distances that are out of sight and out of the fight."
    : "lodlint tune finds shorter distances whose changes stay out of sight.";
  const saving = MEASURES.cost_us.text(woken[0].cost);
  const move = `Move ${world.label(woken[0].subject)} out of reach of this place, to save ${saving} here.`;
  return `Woken here: ${shareText(woken)}. ${woken.length > 1 ? move : "Make it smaller, or split it up."} ${tune}`;
}

/** @param {SurveyMeans} means @param {AwakeSubject[]} always @returns {string} */
function aboutAlwaysAwake(means, always) {
  const where = means.flag_where ?? "dynamic: true";
  let cure = "Create them with a trigger, so that they cost nothing until a player comes.";
  if (means.freezes) cure = `Flag those that may sleep while no player is near (${where}).`;
  else if (means.interleaves) cure = "lodlint tune finds how much less often they can think while far and unseen.";
  return `AI that never freeze: ${shareText(always)}. ${cure}`;
}

/**
 * What it costs with the player far from everything.
 * @param {World} world @param {number} far that viewpoint's frame @param {AwakeSubject} item @returns {number}
 */
function costFromAfar({ history }, far, { rows, cost }) {
  const awake = rows.filter((row) => history.at(row, CHANNEL.state, far) === STATE.awake);
  return Math.min(
    cost,
    awake.reduce((sum, row) => sum + history.at(row, CHANNEL.cost, far) / 1000, 0),
  );
}

/** @param {SurveyData} survey @param {AwakeSubject[]} near @returns {string} */
function aboutNear(survey, near) {
  const cure =
    survey.viewpoints[0].when === null
      ? "They think more often near a player or in view: spread them out."
      : "Their schedules run in full near a player: send fewer here at one time.";
  return `Added by the player's nearness: ${shareText(near)}. ${cure} lodlint tune finds shorter distances for that.`;
}

/** @param {World} world @param {SurveyData} survey @param {AwakeSubject[]} awake @returns {string[]} */
function adviceTexts(world, survey, awake) {
  const { means } = survey;
  const far = survey.viewpoints.findIndex(({ kind }) => kind === "far");
  /** @type {(waking: number) => AwakeSubject[]} */
  const awakeBy = (waking) => awake.filter(({ rows }) => world.now(rows[0], SURVEY_CHANNEL.waking) === waking);
  const [woken, held, brought] = [WAKING.byPlayers, WAKING.byEnemies, WAKING.byTrigger].map(awakeBy);
  const neverFrozen = awakeBy(WAKING.always).filter(({ ai }) => ai > 0);
  const always = neverFrozen.map((item) => ({ ...item, cost: costFromAfar(world, far, item) }));
  const near = neverFrozen
    .map((item, at) => ({ ...item, cost: item.cost - always[at].cost }))
    .filter(({ cost }) => cost > COST_TOLERANCE);
  /** @type {[AwakeSubject[], () => string][]} */
  const parts = [
    [woken, () => aboutWoken(world, means, woken)],
    [held, () => `Held awake by enemy AI: ${shareText(held)}. Move the two sides apart, or set can_wake: false.`],
    [brought, () => `Brought in by triggers here: ${shareText(brought)}. Keep their areas apart, or bring in fewer.`],
    [near, () => aboutNear(survey, near)],
    [always, () => aboutAlwaysAwake(means, always)],
  ];
  return parts
    .filter(([items]) => costOfAll(items) > LEAST_SHARE * costOfAll(awake))
    .sort(([a], [b]) => costOfAll(b) - costOfAll(a))
    .map(([, text]) => text());
}

/** @param {World} world @param {SurveyData} survey @param {AwakeSubject[]} awake @param {FindingList} list */
export function showAdvice(world, survey, awake, list) {
  const ids = new Set(
    awake.flatMap(({ subject, rows }) => [world.idOf(subject), ...rows.map((row) => world.entities.ids[row])]),
  );
  const links = world.data.findings
    .flatMap((finding, index) =>
      idsNamedBy(finding).some((id) => ids.has(id)) ? [makeButton("link", () => list.visit(index), finding.rule)] : [],
    )
    .slice(0, MOST_RELATED_FINDINGS);
  const items = adviceTexts(world, survey, awake).map((text) => make("li", "", text));
  if (links.length > 0) items.push(make("li", "names", "Findings about what is awake here: ", ...links));
  byId("advice-section").hidden = items.length === 0;
  showNodes(byId("advice"), items);
}
