// What survives a reload. Texts are written at once; files go to IndexedDB, which holds more.
// A browser may refuse either kind of storage. The page then works, but forgets.

export const texts = {
  get: (key) => attempt(() => localStorage.getItem(`answerkey/${key}`)),
  put: (key, text) => attempt(() => localStorage.setItem(`answerkey/${key}`, text)),
  remove: (key) => attempt(() => localStorage.removeItem(`answerkey/${key}`)),
};

export const files = {
  get: (key) => transact("readonly", (store) => store.get(key)),
  put: (key, value) => transact("readwrite", (store) => store.put(value, key)),
  remove: (key) => transact("readwrite", (store) => store.delete(key)),
};

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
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
