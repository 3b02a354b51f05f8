// An editor holds typed text, or a file that is too large or not plain text, and has Undo.
// saved_work.js describes the history and the entries in which it saves its content.

import { byId, element, escapeInvisible, note, reveal } from "./dom.js";
import { Failure } from "./failure.js";
import { copyFile, hasByteOrderMark, hasChanged, isZip, readUtf8 } from "./files.js";
import { _, formatSize, retranslate } from "./i18n.js";
import { emptyHistory, fingerprint, getWork, newRecordName, removeUnusedRecords, saveWork } from "./saved_work.js";
import { records } from "./storage.js";
import { TextBox } from "./text_box.js";

const MAX_TEXT_LENGTH = 100_000; // a text area with more is slow to type in
const PREVIEW_LENGTH = 240;
const MAX_UNDO_ENTRIES = 20;
const MAX_UNDO_LENGTH = 300_000; // in characters for all entries, since the browser's storage is small

export class Editor {
  #history = emptyHistory();
  #fileOnDisk = null; // the original of the held file
  #version = 0; // rises with each change, so that a slow read can tell that it is stale
  #error = null;
  #wasAllSelected = false; // true if the last key or paste replaced the whole text

  /**
   * `onChange(replacedId)` follows every change. It gets the ID of the old content, if that was
   * replaced whole. `onFile()` follows the arrival of a file. An editor for an output also has
   * `getInputId()`, which returns the ID of the current input.
   */
  constructor(id, { label, name, onChange, onFile, getInputId }) {
    Object.assign(this, { id, name, onChange, onFile, getInputId });
    this.textBox = new TextBox(id, {
      oninput: () => this.#onInput(),
      onpaste: (event) => this.#onPaste(event),
    });
    this.area = this.textBox.area;
    this.area.addEventListener("beforeinput", ({ target }) => {
      this.#wasAllSelected = target.selectionEnd - target.selectionStart === target.value.length;
    });
    this.preview = element("div", { class: "preview", hidden: "" });
    this.alert = element("div", { role: "alert" });
    const picker = element("input", { type: "file", hidden: "" });
    picker.onchange = () => {
      if (picker.files.length) this.loadFile(picker.files[0]);
      picker.value = "";
    };
    const button = (onclick) => element("button", { class: "quiet", onclick });
    this.undoButton = button(() => this.#undo());
    this.openButton = button(() => picker.click());
    this.clearButton = button(() => this.clear());
    const header = element("div", { class: "row" }, element("label", { for: id }, label));
    header.append(this.undoButton, this.openButton, this.clearButton);
    this.element = byId(`${id}-editor`);
    this.element.append(header, this.textBox.element, this.preview, picker, this.alert);
  }

  /** Returns {file, job} if the editor holds a file, or else null. */
  get held() {
    return this.#history.now.held ?? null;
  }

  get contentId() {
    return contentId(this.#history.now);
  }

  /** Returns the ID of the input that this output was given for, or null if there was none yet. */
  get givenFor() {
    return this.#history.now.givenFor ?? null;
  }

  set givenFor(inputId) {
    this.#history.now.givenFor = inputId;
    saveWork(this.problem);
  }

  /** Returns a string or a File. */
  get content() {
    return this.held?.file ?? this.area.value;
  }

  get isEmpty() {
    return !this.held && !this.area.value.trim();
  }

  /** Sets the placeholder, and puts the other texts into the page's language. */
  updateTexts(placeholder) {
    this.area.placeholder = placeholder;
    const setLabel = (button, text) => {
      button.textContent = text;
      button.setAttribute("aria-label", `${text}: ${_(this.name)}`);
    };
    setLabel(this.undoButton, _("Undo"));
    setLabel(this.openButton, _("Open a file"));
    setLabel(this.clearButton, _("Clear"));
    if (this.held) this.#showPreview();
    this.#setError(this.#error);
  }

  /** Brings back what the editor last held for this problem. */
  async restore(problem) {
    this.problem = problem;
    this.#history = getWork(problem)[this.id];
    const entry = this.#history.now;
    this.area.value = entry.text;
    const version = this.#render();
    if (!entry.record || entry.held) return;
    entry.held = await records.get(entry.record);
    if (!entry.held) entry.record = null;
    if (entry.held && version === this.#version) this.#render();
  }

  /** Puts in a text that the page supplies, such as a sample. */
  setText(text, name = "") {
    if (!this.held && text === this.area.value) return;
    const entry = this.#newEntry(text.length > MAX_TEXT_LENGTH ? new File([text], name) : text);
    this.#replace({ ...entry, isOurs: true });
  }

  /** Also removes the whole history from the browser's storage, which matters on a shared computer. */
  clear() {
    const entries = [this.#history.now, ...this.#history.earlier];
    for (const entry of entries) entry.isCleared = true;
    this.#replace(this.#newEntry(""));
    removeUnusedRecords(entries.map((entry) => entry.record).filter(Boolean));
  }

  async loadFile(fileOnDisk) {
    const version = ++this.#version;
    try {
      const file = await copyFile(fileOnDisk);
      const fitsAsText = file.size <= MAX_TEXT_LENGTH && !isZip(file);
      const text = fitsAsText ? await readUtf8(file) : null;
      // An output that is blank or has a byte-order mark stays a file, since its text would hide that.
      const needsExactBytes = this.getInputId && (!text?.trim() || (await hasByteOrderMark(file)));
      if (version !== this.#version) return;
      this.#replace(this.#newEntry(text === null || needsExactBytes ? file : text));
      this.#fileOnDisk = this.held ? fileOnDisk : null;
      this.onFile();
    } catch (error) {
      this.showError(error);
    }
  }

  showError(error) {
    this.#setError(error);
    reveal(this.alert);
  }

  /** Throws if the held file has changed on the disk since it was chosen. */
  async requireUnchangedFile() {
    if (!(this.#fileOnDisk && (await hasChanged(this.#fileOnDisk, this.held.file)))) return;
    const advice = _("`{name}` has changed since you chose it. Choose it again.", this.held.file);
    throw new Failure(_("The file has changed"), advice);
  }

  /** Saves a job in one record with its file, so that it can never be taken for another file's. */
  async saveJob(job) {
    if (!this.held) return;
    this.held.job = job;
    await records.put(this.#history.now.record, this.held);
  }

  highlightError(line, column) {
    this.element.classList.add("faulty");
    if (this.held) this.#showPreview(line, column);
    else this.textBox.highlight(line, column);
  }

  /** Chromium sends an event for each line of a text that a keyboard inserts whole, so most change nothing. */
  #onInput() {
    const entry = this.#newEntry(this.area.value);
    const { now } = this.#history;
    const onlySpacingChanged = entry.text !== now.text && contentId(entry) === contentId(now);
    if (onlySpacingChanged) entry.givenFor = now.givenFor;
    const replacedEntry = this.#wasAllSelected ? now : null;
    this.#wasAllSelected = false;
    if (entry.text !== now.text || entry.givenFor !== now.givenFor) this.#commit(entry, replacedEntry);
  }

  /** Takes a pasted file, or a very long text, as a file. The browser pastes any other text. */
  #onPaste(event) {
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text");
    if (text.length > MAX_TEXT_LENGTH) {
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.area;
      const parts = [value.slice(0, selectionStart), text, value.slice(selectionEnd)];
      this.loadFile(new File(parts, _("Pasted text")));
    } else if (file && !text) {
      event.preventDefault();
      this.loadFile(file);
    }
  }

  /** `content` is a string or a File. */
  #newEntry(content) {
    const givenFor = this.getInputId?.();
    if (typeof content === "string") return { text: content, givenFor };
    return { text: "", record: newRecordName(), held: { file: content }, givenFor };
  }

  #replace(entry) {
    const { now, earlier } = this.#history;
    if (contentId(now)) this.#history.earlier = trimHistory([...earlier, now]);
    this.area.value = entry.text;
    this.#commit(entry, now);
  }

  /** Moves the undone entry to the far end of the history, so that Undo loses nothing either. */
  async #undo() {
    const version = ++this.#version;
    const { now, earlier } = this.#history;
    const entry = earlier.at(-1);
    if (entry.record) entry.held ??= await records.get(entry.record);
    if (version !== this.#version) return;
    earlier.pop();
    if (contentId(now)) earlier.unshift(now);
    this.area.value = entry.text;
    this.#commit({ ...entry, isCleared: false }, now);
    if (!earlier.length) this.openButton.focus();
  }

  /** Makes the entry the current one, shows it and saves it. */
  async #commit(entry, replacedEntry) {
    this.#history.now = entry;
    const version = this.#render();
    this.onChange(replacedEntry ? contentId(replacedEntry) : null);
    const isWorkSaved = saveWork(this.problem);
    const isFileSaved = !entry.held || (await records.put(entry.record, entry.held)) !== null;
    if ((isWorkSaved && isFileSaved) || this.isEmpty || version !== this.#version) return;
    this.#setError({ message: _("This browser did not save it, so it will be gone after a reload.") });
  }

  /** Shows the current entry, and returns the new version. */
  #render() {
    this.#fileOnDisk = null;
    this.#setError(null);
    this.element.classList.remove("faulty");
    this.undoButton.hidden = !this.#history.earlier.length;
    this.textBox.element.hidden = Boolean(this.held);
    this.preview.hidden = !this.held;
    this.textBox.refresh();
    if (this.held) this.#showPreview();
    return ++this.#version;
  }

  /** An error with no title is shown as a hint, and null removes the error. */
  #setError(error) {
    this.#error = error;
    if (!error) return this.alert.replaceChildren();
    const title = retranslate(error.title);
    const message = retranslate(error.message);
    this.alert.replaceChildren(title ? note("bad", title, message) : element("p", { class: "hint" }, message));
  }

  /** Shows the start of the held file, or the text around a place in it. */
  async #showPreview(line, column = 1) {
    const { file } = this.held;
    const size = element("span", { class: "hint" }, ` ${formatSize(file.size)}`);
    const title = element("div", {}, element("strong", {}, file.name), size);
    const header = element("div", { class: "row" }, title);
    const excerpt = element("pre");
    this.preview.replaceChildren(header, excerpt);
    const text = isZip(file) ? null : await readUtf8(file);
    if (!text) return;
    const edit = () => {
      this.#replace(this.#newEntry(text));
      this.textBox.highlight(line ?? 1, column);
    };
    header.append(element("button", { onclick: edit }, _("Edit")));
    if (line) excerpt.append(_("Line {line}: ", { line }), ...excerptAround(text, line, column - 1));
    else excerpt.append(escapeInvisible(text.slice(0, PREVIEW_LENGTH)), text.length > PREVIEW_LENGTH ? "…" : "");
  }
}

/** Returns a string that tells an entry's content from any other, or null if the entry is empty. */
function contentId({ text, record }) {
  return record ?? (text.trim() ? fingerprint(text) : null);
}

/** Keeps only the last sample or generated input, so that those never push out the student's own. */
function trimHistory(entries) {
  const lastSupplied = entries.findLast((entry) => entry.isOurs);
  const kept = entries.filter((entry) => !entry.isOurs || entry === lastSupplied);
  const totalLength = () => kept.reduce((sum, { text }) => sum + text.length, 0);
  while (kept.length > MAX_UNDO_ENTRIES || totalLength() > MAX_UNDO_LENGTH) kept.shift();
  return kept;
}

/** Returns the nodes for a part of one line, in which the word at offset `start` is marked. */
function excerptAround(text, lineNumber, start) {
  const line = text.split(/\r\n?|\n/, lineNumber)[lineNumber - 1] ?? "";
  const [word] = line.slice(start, start + 40).match(/^[^ \t]*/);
  const from = Math.max(start - 30, 0);
  const end = start + word.length;
  return [
    `${from ? "…" : ""}${escapeInvisible(line.slice(from, start))}`,
    element("mark", {}, escapeInvisible(word)),
    `${escapeInvisible(line.slice(end, end + 30))}${line.length > end + 30 ? "…" : ""}`,
  ];
}
