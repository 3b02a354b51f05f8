// One kind of work, with its progress and its failure. Only the newest run may show anything.

import { byId, element, note, reveal } from "./dom.js";
import { _ } from "./words.js";

export class Task {
  isBusy = false;
  #controller;
  #progress = element("div", { role: "status" });
  #failure = element("div", { role: "alert" });

  constructor(id) {
    this.element = byId(id);
    this.element.tabIndex = -1; // it takes the focus from a button that goes away
    this.element.append(this.#progress, this.#failure);
  }

  cancel() {
    this.#controller?.abort();
    this.isBusy = false;
    if (this.#failure.contains(document.activeElement)) this.element.focus();
    this.#progress.replaceChildren();
    this.#failure.replaceChildren();
  }

  /**
   * Calls `work` with a turn. Whatever it awaits through `turn.wait` throws once it is stale.
   * Its progress is brought onto the screen, unless it is `unasked`.
   */
  async run(words, work, { unasked = false } = {}) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const turn = {
      signal,
      wait: (promise) => promise.finally(() => signal.throwIfAborted()),
      sleep: (seconds) => turn.wait(new Promise((wake) => setTimeout(wake, 1000 * seconds))),
      say: (text, fraction) => signal.aborted || this.#say(text, fraction),
      finish: (text) => this.#progress.replaceChildren(element("p", { class: "unseen" }, text)),
    };
    this.isBusy = true;
    turn.say(words);
    if (!unasked) reveal(this.#progress);
    try {
      const outcome = await turn.wait(work(turn));
      turn.finish(outcome ?? "");
    } catch (error) {
      if (signal.aborted) return;
      const again = () => this.run(words, work);
      const button = error.temporary && element("button", { onclick: again }, _("Try again"));
      this.#progress.replaceChildren();
      const title = error.title ?? _("That did not work");
      this.#failure.append(note("bad", title, error.message, button));
      reveal(this.#failure);
      if (error.temporary) addEventListener("online", again, { signal });
    }
    if (!signal.aborted) this.isBusy = false;
  }

  #say(text, fraction) {
    // The words are replaced only when they change, or a screen reader would repeat them.
    if (this.#progress.textContent !== text) {
      const bar = element("progress", { "aria-label": text });
      this.#progress.replaceChildren(note("", text, "", bar));
    }
    if (fraction !== undefined) this.#progress.querySelector("progress").value = fraction;
  }
}
