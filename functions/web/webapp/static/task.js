// One kind of work, with its progress and its failure. Only the newest run may show anything.

import { byId, element, note } from "./dom.js";

export class Task {
  #controller;
  #progress = element("div", { role: "status" });
  #failure = element("div", { role: "alert" });

  constructor(id) {
    byId(id).append(this.#progress, this.#failure);
  }

  cancel() {
    this.#controller?.abort();
    this.#progress.replaceChildren();
    this.#failure.replaceChildren();
  }

  /** Calls `work` with a turn. Whatever it awaits through `turn.wait` throws once it is stale. */
  async run(words, work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const turn = {
      signal,
      wait: (promise) => promise.finally(() => signal.throwIfAborted()),
      sleep: (seconds) => turn.wait(new Promise((wake) => setTimeout(wake, 1000 * seconds))),
      say: (text, fraction) => signal.aborted || this.#say(text, fraction),
      finish: (text) => this.#progress.replaceChildren(element("p", { class: "unseen" }, text)),
    };
    turn.say(words);
    try {
      const outcome = await turn.wait(work(turn));
      turn.finish(outcome ?? "");
    } catch (error) {
      if (signal.aborted) return;
      const again = () => this.run(words, work);
      const button = error.temporary && element("button", { onclick: again }, "Try again");
      this.#progress.replaceChildren();
      this.#failure.append(note("bad", error.title ?? "That did not work", error.message, button));
      this.#failure.scrollIntoView({ block: "nearest" });
      if (error.temporary) addEventListener("online", again, { signal });
    }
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
