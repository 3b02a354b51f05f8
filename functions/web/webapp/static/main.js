// Starts the page, and updates its parts when the problem or the language changes.
//
// The parts are statement.js, solve.js ("Try an input"), hunt.js ("Find my mistake") and lesson.js.
// They call the server through api.js, within a Task, and keep their state through saved_work.js.

import { callForJson, findToken } from "./api.js";
import { byId, element, selectButton } from "./dom.js";
import { handleDrops } from "./drops.js";
import { checkHuntOutput, huntEditor, openHunt } from "./hunt.js";
import { LANGUAGES, _, language, setLanguage } from "./i18n.js";
import { openLesson } from "./lesson.js";
import { lastProblem, loadWork, saveLastProblem } from "./saved_work.js";
import { inputEditor, openSolver, outputEditor, solveAndCheck } from "./solve.js";
import { problemTitle, showStatement } from "./statement.js";
import { localStore } from "./storage.js";
import { Task, retranslateFailures } from "./task.js";

const startTask = new Task("start-status");
let problem = null;

function openProblem(description, button) {
  problem = description.problem;
  saveLastProblem(problem);
  selectButton(byId("problems"), button);
  showStatement(description);
  openSolver(description);
  openLesson(problem);
  openHunt(description);
}

function start(languageCode) {
  setLanguage(languageCode);
  retranslateFailures();
  selectButton(byId("languages"), byId("languages").querySelector(`[lang=${language()}]`));
  startTask.run(_("Loading the problems…"), loadProblems, { scroll: false });
}

async function loadProblems(context) {
  const { problems: descriptions } = await callForJson(context, "link/problems");
  const names = descriptions.map((description) => description.problem);
  await context.wait(loadWork(names));
  const buttons = descriptions.map((description) => {
    const onclick = ({ target }) => openProblem(description, target);
    return element("button", { onclick }, problemTitle(description));
  });
  byId("problems").replaceChildren(...buttons);
  if (!problem) byId("statement").open = matchMedia("(min-width: 64rem)").matches;
  buttons[Math.max(names.indexOf(problem ?? lastProblem()), 0)].click();
  byId("workspace").hidden = false;
}

for (const code of LANGUAGES) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  const onclick = () => {
    localStore.put("language", code);
    start(code);
  };
  const label = name[0].toUpperCase() + name.slice(1);
  byId("languages").append(element("button", { lang: code, onclick }, label));
}
byId("link-form").onsubmit = (event) => {
  event.preventDefault();
  const token = findToken(byId("link").value);
  if (token === findToken(location.hash)) start();
  else location.hash = token ?? "";
};
addEventListener("hashchange", () => location.reload()); // another link was pasted
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (!problem || key !== "Enter" || !(ctrlKey || metaKey)) return;
  if (byId("hunt").contains(target)) checkHuntOutput();
  else solveAndCheck();
});
handleDrops(() => {
  if (!problem) return null;
  return { input: inputEditor, output: outputEditor, hunt: byId("hunt").open ? huntEditor : null };
});
start();
