// Gives a file that is dropped anywhere on the page to the editor that it is meant for.

import { Failure } from "./failure.js";
import { isZip, unreadableFile } from "./files.js";
import { _ } from "./i18n.js";

const OUTPUT_EXTENSION = /\.(out|ans)$/i;

/** `getEditors()` returns {input, output, hunt}, where `hunt` is null while its section is closed. */
export function handleDrops(getEditors) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault(); // or the browser leaves the page to show the file
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop" && getEditors()) onDrop(event, getEditors());
    });
  }
}

function onDrop(event, editors) {
  const { files, items } = event.dataTransfer;
  const editor = chooseEditor(event.target, files[0] ?? { name: "" }, editors);
  if (files.length > 1) {
    editor.showError(new Failure(_("One file at a time"), _("Put a set of tests in a zip.")));
  } else if (!files.length || items[0].webkitGetAsEntry()?.isDirectory) {
    editor.showError(unreadableFile());
  } else {
    editor.loadFile(files[0]);
  }
}

/** A zip is a set of tests. Any other file goes to the editor that it lands on, or else by its extension. */
function chooseEditor(target, file, { input, output, hunt }) {
  if (isZip(file)) return input;
  const editorUnderPointer = [input, output, hunt].find((editor) => editor?.element.contains(target));
  if (editorUnderPointer) return editorUnderPointer;
  if (!OUTPUT_EXTENSION.test(file.name)) return input;
  return hunt?.element.closest(".card").contains(target) ? hunt : output;
}
