// What survives a reload. Texts are written at once; files go to IndexedDB, which holds more.
// A browser may refuse either kind of storage. The page then works, and says that it forgets.

const KEPT_MS = 3 * 86_400_000; // for a file that was replaced, since another tab may hold it

export const settings = storage(() => localStorage);
const thisTab = storage(() => sessionStorage);

/** `put` and `remove` give null if the browser refuses. */
export const records = {
  get: (key) => transact("readonly", (store) => store.get(key)),
  put: (key, value) => transact("readwrite", (store) => store.put(value, key)),
  remove: (key) => transact("readwrite", (store) => store.delete(key)),
};

/** An editor's text or file. Each tab keeps its own, and a new tab starts from the latest. */
export const work = {
  /** {text}, or the {record} that has the file. */
  find(key) {
    for (const place of [thisTab, settings]) {
      const found = { text: place.get(key), record: place.get(`${key}/file`) };
      if (found.text === null && !found.record) continue;
      write(thisTab, key, found);
      return found;
    }
    return { text: null, record: key };
  },

  /** Whether the browser took it. */
  async save(key, text, held) {
    const record = held && (held.record = `${key}@${Date.now()}@${Math.random()}`);
    const found = { text: held ? null : text, record };
    const taken = [thisTab, settings].map((place) => write(place, key, found));
    return taken.every(Boolean) && (!held || (await records.put(record, held)) !== null);
  },

  async dropOldFiles() {
    for (const record of (await transact("readonly", (store) => store.getAllKeys())) ?? []) {
      const [key, time] = record.split("@");
      const isInUse = [thisTab, settings].some((place) => place.get(`${key}/file`) === record);
      if (time < Date.now() - KEPT_MS && !isInUse) records.remove(record);
    }
  },
};

function write(place, key, { text, record }) {
  for (const name of [key, `${key}/file`]) place.remove(name); // or a refusal would leave the old
  return record ? place.put(`${key}/file`, record) : place.put(key, text);
}

function storage(open) {
  const attempt = (action) => {
    try {
      return action(open());
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((place) => place.getItem(`answerkey/${key}`)),
    put: (key, text) => attempt((place) => place.setItem(`answerkey/${key}`, text) ?? true),
    remove: (key) => attempt((place) => place.removeItem(`answerkey/${key}`)),
  };
}

let database;

async function transact(mode, action) {
  try {
    database ??= new Promise((resolve, reject) => {
      const opening = indexedDB.open("answerkey");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = reject;
    });
    const transaction = (await database).transaction("files", mode);
    const request = action(transaction.objectStore("files"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    return null;
  }
}
