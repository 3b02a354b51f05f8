// Runs one kind of asynchronous work, and shows its progress or failure. A new run cancels the last.

import { byId, element, note, reveal } from "./dom.js";
import { _, retranslate } from "./i18n.js";

const tasks = [];

/** Shows each failure again, in the page's new language. */
export function retranslateFailures() {
  for (const task of tasks) task.refreshFailure?.();
}

export class Task {
  isBusy = false;
  refreshFailure = null; // a function while a failure is shown
  #controller;
  #progress = element("div", { role: "status" });
  #failure = element("div", { role: "alert" });

  constructor(id) {
    this.element = byId(id);
    this.element.tabIndex = -1; // the element takes the focus from a button that goes away
    this.element.append(this.#progress, this.#failure);
    tasks.push(this);
  }

  get hasFailed() {
    return this.refreshFailure !== null;
  }

  cancel() {
    this.#controller?.abort();
    this.isBusy = false;
    this.refreshFailure = null;
    if (this.element.contains(byId("link-form"))) byId("link-form").hidden = true;
    if (this.#failure.contains(document.activeElement)) this.element.focus();
    this.#progress.replaceChildren();
    this.#failure.replaceChildren();
  }

  /**
   * Calls `work(context)`. A promise that it awaits through `context.wait` throws if this run has
   * been cancelled. If `work` returns a text, a screen reader announces it.
   */
  async run(progressText, work, { scroll = true } = {}) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const context = {
      signal,
      wait: (promise) => promise.finally(() => signal.throwIfAborted()),
      sleep: (seconds) => context.wait(new Promise((resolve) => setTimeout(resolve, 1000 * seconds))),
      showProgress: (text, fraction) => {
        if (!signal.aborted) this.#showProgress(text, fraction);
      },
    };
    this.isBusy = true;
    context.showProgress(progressText);
    if (scroll) reveal(this.#progress);
    try {
      const announcement = await context.wait(work(context));
      this.#progress.replaceChildren(element("p", { class: "visually-hidden" }, announcement));
    } catch (error) {
      if (signal.aborted) return;
      const retry = () => this.run(progressText, work);
      // Only the server can put its own refusal into another language.
      this.refreshFailure = error.code ? retry : () => this.#showFailure(error, retry);
      this.#showFailure(error, retry);
      reveal(this.element);
      if (error.temporary) addEventListener("online", retry, { signal });
    }
    if (!signal.aborted) this.isBusy = false;
  }

  #showFailure({ title, message, temporary, needsLink }, retry) {
    const button = temporary && element("button", { onclick: retry }, _("Try again"));
    const heading = title ? retranslate(title) : _("That did not work");
    this.#progress.replaceChildren();
    this.#failure.replaceChildren(note("bad", heading, retranslate(message), button));
    if (!needsLink) return;
    this.element.append(byId("link-form"));
    byId("link-form").hidden = false;
  }

  #showProgress(text, fraction) {
    // The text is replaced only when it changes, or a screen reader would repeat it.
    if (this.#progress.textContent !== text) {
      const bar = element("progress", { "aria-label": text });
      this.#progress.replaceChildren(note("", text, "", bar));
    }
    if (fraction !== undefined) this.#progress.querySelector("progress").value = fraction;
  }
}
