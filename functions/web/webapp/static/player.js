// Plays the frames of a picture, forwards and back, above the same explanation in words.

import { callForJson, toBody } from "./api.js";
import { byId, element, reveal } from "./dom.js";
import { _ } from "./i18n.js";
import { createPicture } from "./pictures.js";
import { Task } from "./task.js";

const FRAME_MS = 1600;

/** Shows the steps to one number of an answer, in the element with the ID `id`. */
export class StepsView {
  #stopPlayer = null;

  constructor(id, playerId) {
    this.element = byId(id);
    this.player = byId(playerId);
    this.task = new Task(`${id}-status`);
  }

  hide() {
    this.task.cancel();
    this.#stopPlayer?.();
    this.#stopPlayer = null;
    this.player.replaceChildren();
    this.element.hidden = true;
  }

  /** The input is `content`, unless the job at `jobPath` has it on the server already. */
  show(problem, { content, jobPath }, caseNumber, position, { scroll }) {
    this.hide();
    const title = _("Step by step: case {number}, position {at}", { number: caseNumber, at: position });
    this.element.firstElementChild.textContent = title;
    this.element.hidden = false;
    this.task.run(_("Working out the steps…"), async (context) => {
      const query = { at: position, case: caseNumber };
      if (jobPath) query.job = jobPath.split("/").pop();
      const body = jobPath ? "" : await context.wait(toBody(content));
      const reply = await callForJson(context, `link/${problem}/steps`, { query, body });
      this.#stopPlayer = showExplanation(this.player, reply);
      if (scroll) this.reveal();
      return title;
    }, { scroll });
  }

  reveal() {
    this.player.querySelector(".player")?.focus({ preventScroll: true });
    reveal(this.element);
  }
}

/** Returns a function that stops the player, or null if there is no picture. */
function showExplanation(container, reply) {
  const picture = reply.picture && createPicture(reply.picture);
  const lines = reply.account.map((line) => element("p", {}, line));
  const summary = element("summary", {}, _("In words"));
  const account = element("details", { class: "player-account" }, summary, ...lines);
  account.open = !picture;
  container.replaceChildren(account);
  return picture ? startPlayer(container, picture, reply.picture) : null;
}

function startPlayer(container, picture, { frames, legend }) {
  const last = frames.length - 1;
  let index = 0;
  let timer = null;

  const first = button(_("First"), () => seek(0));
  const back = button(_("Back"), () => seek(index - 1));
  const toggle = button(_("Play"), () => (timer ? pause() : play()));
  const forward = button(_("Forward"), () => seek(index + 1));
  const end = button(_("Last"), () => seek(last));
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": _("Step") });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const count = element("span", { class: "player-count" });
  const caption = element("p", { class: "player-caption", "aria-live": "polite" });

  // The controls come first, so that they stay under the pointer when a frame changes height.
  const player = element(
    "div",
    { class: "player", role: "group", "aria-label": _("The answer, step by step") },
    element("div", { class: "player-buttons" }, first, back, toggle, forward, end),
    element("div", { class: "player-slider" }, slider, count),
    picture.element,
    caption,
    element("p", { class: "player-legend" }, legend),
  );
  player.tabIndex = -1; // a click on the picture gives it the arrow keys
  player.addEventListener("keydown", (event) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    seek(target);
  });

  function show(to) {
    const animate = to === index + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    index = to;
    picture.show(frames[index], animate);
    caption.textContent = frames[index].caption;
    count.textContent = _("Step {number} of {all}", { number: index + 1, all: frames.length });
    slider.value = index;
    slider.setAttribute("aria-valuetext", count.textContent);
    // A button with `disabled` would lose the keyboard's focus.
    for (const control of [first, back]) control.setAttribute("aria-disabled", index === 0);
    for (const control of [forward, end]) control.setAttribute("aria-disabled", index === last);
  }

  function seek(to) {
    pause();
    if (to !== index && to >= 0 && to <= last) show(to);
  }

  function play() {
    if (last === 0) return;
    toggle.textContent = _("Pause");
    caption.setAttribute("aria-live", "off"); // speech cannot keep up with the frames
    timer = setInterval(advance, FRAME_MS);
    if (index === last) show(0);
    else advance();
  }

  function advance() {
    if (index + 1 === last) pause();
    show(index + 1);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    toggle.textContent = _("Play");
    caption.setAttribute("aria-live", "polite");
  }

  toggle.setAttribute("aria-disabled", last === 0);
  container.prepend(player);
  show(0);
  // A picture may lay itself out by its width. The slider's row has that width and a fixed height.
  const resizeObserver = new ResizeObserver(() => picture.show(frames[index], false));
  resizeObserver.observe(slider.parentElement);
  return () => {
    pause();
    resizeObserver.disconnect();
  };
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);
