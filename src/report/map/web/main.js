// Reads the page's data and opens it as a replay or a survey.
import { byId } from "./dom.js";
import { bindGestures } from "./gestures.js";
import { addGroundToLegend } from "./ground.js";
import { CHANNEL } from "./history.js";
import { openReplay } from "./replay.js";
import { bindSearch } from "./search.js";
import { openSurvey } from "./survey.js";
import { addSymbolsToLegend } from "./symbols.js";
import { addTriggersToLegend } from "./triggers.js";
import { MapView } from "./view.js";
import { World } from "./world.js";

/** @param {PageData} data */
function openPage(data) {
  const report = data.replay ?? data.survey;
  if (report === undefined) throw new Error("the page has no data");
  const view = new MapView(new World(data, report.history));
  addSymbolsToLegend([...new Set(view.world.xs.map((_, row) => view.world.now(row, CHANNEL.kind)))].sort());
  addGroundToLegend(view.world);
  addTriggersToLegend(view.world);
  if (data.replay !== undefined) openReplay(view, data.replay);
  if (data.survey !== undefined) openSurvey(view, data.survey);
  bindGestures(view);
  bindSearch(view);
  view.show(view.extent);
  view.address.parts.push(view.addressPart());
  view.address.open();
}

openPage(JSON.parse(byId("data").textContent ?? ""));
