// Shows the hints, one at a time, and the editorial if the link has it.

import { callForJson } from "./api.js";
import { byId, element, reveal } from "./dom.js";
import { _ } from "./i18n.js";
import { getWork, saveWork } from "./saved_work.js";
import { Task } from "./task.js";

const ALLOWED_TAGS = "p h3 h4 ul ol li table thead tbody tr th td pre code strong em blockquote".split(" ");
const loadTask = new Task("lesson-status");
let problem, lesson;

export function openLesson(name) {
  problem = name;
  lesson = null;
  loadTask.cancel();
  byId("teaching").hidden = true;
  load();
}

function load() {
  if (lesson || !byId("lesson").open) return;
  loadTask.run(_("Loading the hints…"), async (context) => {
    lesson = await callForJson(context, `link/${problem}/lesson`);
    byId("hints").lang = byId("editorial-text").lang = lesson.language;
    byId("editorial").hidden = !lesson.editorial;
    byId("editorial").open = false;
    byId("editorial-text").replaceChildren(...(lesson.editorial ?? []).flatMap(buildNodes));
    showHints(getWork(problem).hints);
    byId("teaching").hidden = false;
  }, { scroll: false });
}

function showHints(count) {
  const { hints } = lesson;
  const items = hints.slice(0, count).map((hint) => element("li", {}, ...hint.flatMap(buildNodes)));
  byId("hints").replaceChildren(...items);
  const areAllShown = items.length === hints.length;
  byId("next-hint").setAttribute("aria-disabled", areAllShown);
  byId("next-hint").textContent = areAllShown
    ? _("There are no more hints")
    : _("Show hint {number} of {all}", { number: items.length + 1, all: hints.length });
}

/** `node` is a text, or a tag and its children. A tag that is not allowed is replaced by its children. */
function buildNodes(node) {
  if (typeof node === "string") return [node];
  const [tag, ...nodes] = node;
  const children = nodes.flatMap(buildNodes);
  if (!ALLOWED_TAGS.includes(tag)) return children;
  const built = element(tag, {}, ...children);
  // A table that is wider than the screen scrolls by itself, and the keyboard must reach it for that.
  return [tag === "table" ? element("div", { class: "scrolling", tabindex: 0 }, built) : built];
}

byId("lesson").ontoggle = load;
byId("next-hint").onclick = ({ target }) => {
  const count = Math.min(byId("hints").children.length + 1, lesson.hints.length);
  getWork(problem).hints = count;
  saveWork(problem);
  showHints(count);
  reveal(target);
};
