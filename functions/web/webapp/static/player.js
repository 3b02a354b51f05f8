// Plays the frames of a picture, forwards and back, above the same account in words.

import { element } from "./dom.js";
import { pictureOf } from "./pictures.js";

const FRAME_MS = 1600;

/** Fills `container` from a reply of the steps route. Returns a function that stops the player. */
export function showSteps(container, reply) {
  const picture = reply.picture && pictureOf(reply.picture);
  const lines = reply.account.map((line) => element("p", {}, line));
  const summary = element("summary", {}, "In words");
  const account = element("details", { class: "player-account" }, summary, ...lines);
  account.open = !picture;
  container.replaceChildren(account);
  return picture ? play(container, picture, reply.picture) : () => {};
}

function play(container, picture, { frames, legend }) {
  const last = frames.length - 1;
  let index = 0;
  let timer = null;

  const first = button("First", () => seek(0));
  const back = button("Back", () => seek(index - 1));
  const toggle = button("Play", () => (timer ? pause() : start()));
  const forward = button("Forward", () => seek(index + 1));
  const end = button("Last", () => seek(last));
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const count = element("span", { class: "player-count" });
  const caption = element("p", { class: "player-caption", "aria-live": "polite" });

  // The controls come first, so that they stay under the pointer when a frame changes height.
  const player = element(
    "div",
    { class: "player", role: "group", "aria-label": "The answer, step by step" },
    element("div", { class: "player-buttons" }, first, back, toggle, forward, end),
    element("div", { class: "player-slider" }, slider, count),
    picture.element,
    caption,
    element("p", { class: "player-legend" }, legend),
  );
  player.tabIndex = -1; // a click on the picture gives it the arrow keys
  player.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    seek(to);
  });

  function show(to) {
    const moving = to === index + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    index = to;
    picture.show(frames[index], moving);
    caption.textContent = frames[index].caption;
    count.textContent = `Step ${index + 1} of ${frames.length}`;
    slider.value = index;
    slider.setAttribute("aria-valuetext", count.textContent);
    // A button with `disabled` would lose the keyboard's focus.
    for (const each of [first, back]) each.setAttribute("aria-disabled", index === 0);
    for (const each of [forward, end]) each.setAttribute("aria-disabled", index === last);
  }

  function seek(to) {
    pause();
    if (to !== index && to >= 0 && to <= last) show(to);
  }

  function start() {
    if (last === 0) return;
    toggle.textContent = "Pause";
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
    toggle.textContent = "Play";
    caption.setAttribute("aria-live", "polite");
  }

  toggle.setAttribute("aria-disabled", last === 0);
  container.prepend(player);
  show(0);
  // A picture may lay itself out by its width. The slider's row has that width and a fixed height.
  const resizes = new ResizeObserver(() => picture.show(frames[index], false));
  resizes.observe(slider.parentElement);
  return () => {
    pause();
    resizes.disconnect();
  };
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);
