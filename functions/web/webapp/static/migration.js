// Opens the work that version 1.0.0 saved, with a key of its own for each part.

const PARTS = ["input", "output", "printed", "hunt", "hints"];

const oldKeys = (problem) => PARTS.flatMap((part) => [`${problem}/${part}`, `${problem}/${part}/file`]);

export const hasOldFormat = (store, problem) => oldKeys(problem).some((key) => store.get(key) !== null);

/** Takes each part from the first of the `stores` that has it. */
export function readOldFormat(problem, stores) {
  const entry = (part) => {
    const key = `${problem}/${part}`;
    for (const store of stores) {
      const text = store.get(key);
      const record = store.get(`${key}/file`);
      if (text !== null || record) return { text: text ?? "", record };
    }
    return { text: "", record: key }; // the first release saved a file under this name, with no key
  };
  const history = (part) => ({ now: entry(part), earlier: [] });
  return {
    input: history("input"),
    output: history("output"),
    printed: history("printed"),
    hunts: [entry("hunt")],
    hints: Number(entry("hints").text),
  };
}

export function removeOldFormat(store, problem) {
  for (const key of oldKeys(problem)) store.remove(key);
}
