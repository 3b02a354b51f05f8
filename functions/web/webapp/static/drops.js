// Gives a file that is dropped anywhere on the page to the editor that it is meant for.

import { Failure } from "./failure.js";
import { unreadable } from "./files.js";
import { _ } from "./words.js";

const NEAR = 80; // pixels
const NAMED_AS_OUTPUT = /\.(out|ans)\b|output/i;

/** `editors()` gives the {input} and {output}, and the {printed} of a hunt that is open. */
export function takeDrops(editors) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault(); // or the browser leaves the page to show the file
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && editors()) drop(event, editors());
    });
  }
}

function drop(event, editors) {
  const { files, items } = event.dataTransfer;
  const editor = meant(event, files[0]?.name ?? "", editors);
  if (files.length > 1) {
    editor.refuse(new Failure(_("One file at a time"), _("Put a set of tests in a zip.")));
  } else if (!files.length || items[0].webkitGetAsEntry()?.isDirectory) {
    editor.refuse(unreadable());
  } else {
    editor.take(files[0]);
  }
}

function meant({ target, clientX: x, clientY: y }, name, { input, output, printed }) {
  if (printed?.element.closest(".card").contains(target)) return printed;
  const distance = ({ element }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  const under = [input, output].find(({ element }) => element.contains(target));
  const isBeside = distance(output) < Math.min(distance(input), NEAR);
  return under ?? (isBeside || NAMED_AS_OUTPUT.test(name) ? output : input);
}
