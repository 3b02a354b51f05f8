// Keeps a student's work: one object for each tab and problem, always saved and loaded whole.
//
// The names below are a stored format. A work has a history for each editor: `input`, `output` and
// `printed`. A history has the entry that is shown `now`, and the `earlier` entries for Undo.
// An entry has a `text`, or else names the `record` in IndexedDB that has its file, and `held` is
// that record once it is loaded. `isOurs` marks a sample or a generated input, and an output's
// `givenFor` is the ID of its input. `hunts` has entries for the hunt's states, the newest last.

import { holdOnlyLocks, locksOfAllTabs } from "./locks.js";
import { hasOldFormat, readOldFormat, removeOldFormat } from "./migration.js";
import { localStore, records, sessionStore } from "./storage.js";

const FORMAT = 2;
// A record that no work names is kept this long, since a sleeping tab may still use it.
const KEEP_UNUSED_MS = 3 * 86_400_000;
const TAB_ID = sessionStore.get("tab") ?? `tab@${Math.random()}`;
const workByProblem = new Map();

export const getWork = (problem) => workByProblem.get(problem);

export const emptyHistory = () => ({ now: { text: "" }, earlier: [] });

export const lastProblem = () => sessionStore.get("problem") ?? localStore.get("problem");

export function saveLastProblem(problem) {
  for (const store of [sessionStore, localStore]) store.put("problem", problem);
}

/** A new tab takes the latest work on every problem at once, and never reads another tab's again. */
export async function loadWork(problems) {
  if (problems.every((problem) => workByProblem.has(problem))) return;
  const locks = (await locksOfAllTabs()) ?? [];
  sessionStore.put("tab", TAB_ID);
  for (const problem of problems) {
    if (workByProblem.has(problem)) continue;
    let work = hasOldFormat(sessionStore, problem)
      ? readOldFormat(problem, [sessionStore, localStore])
      : readWork(sessionStore, problem);
    const latest = loadLatestWork(problem);
    // The outputs and the hints of a tab that is still open belong to that tab alone.
    work ??= locks.includes(latest.tab) ? withoutOutputsAndHints(latest) : latest;
    workByProblem.set(problem, work);
    if (writeWork(sessionStore, problem, work)) removeOldFormat(sessionStore, problem);
  }
  updateLocks();
  removeUnusedRecords(((await records.keys()) ?? []).filter(isExpired));
}

/** Returns whether the browser saved the work. */
export function saveWork(problem) {
  const work = getWork(problem);
  work.tab = TAB_ID;
  updateLocks();
  return [sessionStore, localStore].map((store) => writeWork(store, problem, work)).every(Boolean);
}

export const newRecordName = () => `record@${Date.now()}@${Math.random()}`;

const isExpired = (recordName) => Number(recordName.split("@")[1]) < Date.now() - KEEP_UNUSED_MS;

/**
 * Removes those of the named records that neither an open tab nor the latest work uses.
 * If the browser cannot tell what other tabs use, only expired records are removed.
 */
export async function removeUnusedRecords(names) {
  if (!names.length) return;
  const locks = await locksOfAllTabs();
  const latest = [...workByProblem.keys()].map((problem) => readWork(localStore, problem));
  const used = [...(locks ?? []), ...[...latest, ...workByProblem.values()].flatMap(recordNames)];
  for (const name of names) {
    if ((locks || isExpired(name)) && !used.includes(name)) records.remove(name);
  }
}

/** Hashes a text. Two texts that differ only in white space get the same fingerprint. */
export function fingerprint(text) {
  const words = text.trim().replace(/\s+/g, " ");
  let fnv = 0x811c9dc5;
  let polynomial = 1;
  for (let index = 0; index < words.length; index++) {
    fnv = Math.imul(fnv ^ words.charCodeAt(index), 0x01000193);
    polynomial = (polynomial * 31 + words.charCodeAt(index)) % 2_147_483_647;
  }
  return `${words.length}:${fnv}:${polynomial}`;
}

function loadLatestWork(problem) {
  const latest = readWork(localStore, problem);
  if (latest) return latest;
  const work = readOldFormat(problem, [localStore]); // an empty work, if nothing was ever saved
  if (writeWork(localStore, problem, work)) removeOldFormat(localStore, problem);
  return work;
}

function withoutOutputsAndHints({ input, hunts }) {
  return { input, output: emptyHistory(), printed: emptyHistory(), hunts, hints: 0 };
}

function readWork(store, problem) {
  try {
    const work = JSON.parse(store.get(`${problem}/work`));
    return work?.format === FORMAT ? work : null;
  } catch {
    return null;
  }
}

function writeWork(store, problem, work) {
  const key = `${problem}/work`;
  if (store.put(key, serialize(work))) return true;
  store.remove(key); // or a reload would bring back older work, as if it were this
  return false;
}

/** Leaves out each `held` value, which is in IndexedDB, and cleared entries, which stay in memory. */
function serialize(work) {
  return JSON.stringify({ ...work, format: FORMAT }, (key, value) => {
    if (key === "earlier") return value.filter((entry) => !entry.isCleared);
    return key === "held" ? undefined : value;
  });
}

function recordNames(work) {
  if (!work) return [];
  const editorEntries = [work.input, work.output, work.printed].flatMap(({ now, earlier }) => [now, ...earlier]);
  const entries = [...editorEntries, ...work.hunts].filter((entry) => entry.record && !entry.isCleared);
  return entries.map((entry) => entry.record);
}

function updateLocks() {
  holdOnlyLocks([TAB_ID, ...[...workByProblem.values()].flatMap(recordNames)]);
}
