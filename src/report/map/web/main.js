// Reads the page's data and opens it as a replay or a survey.
import { byId } from "./dom.js";
import { bindGestures } from "./gestures.js";
import { addGroundToLegend } from "./ground.js";
import { openReplay } from "./replay.js";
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
  addSymbolsToLegend();
  addGroundToLegend(view.world);
  addTriggersToLegend(view.world);
  if (data.replay !== undefined) openReplay(view, data.replay);
  if (data.survey !== undefined) openSurvey(view, data.survey);
  bindGestures(view);
  view.show(view.extent);
}

openPage(JSON.parse(byId("data").textContent ?? ""));
