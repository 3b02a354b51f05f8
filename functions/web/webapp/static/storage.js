// Wraps the browser's storage. Texts are written at once; files go to IndexedDB, which holds more.
// A browser may refuse either kind. The page then works, and says that the work is not saved.

export const localStore = wrapStorage(() => localStorage);
export const sessionStore = wrapStorage(() => sessionStorage);

/** These are the records in IndexedDB. Each method returns null if the browser refuses. */
export const records = {
  get: (key) => transact("readonly", (store) => store.get(key)),
  keys: () => transact("readonly", (store) => store.getAllKeys()),
  put: (key, value) => transact("readwrite", (store) => store.put(value, key)),
  remove: (key) => transact("readwrite", (store) => store.delete(key)),
};

function wrapStorage(getStorage) {
  const attempt = (action) => {
    try {
      return action(getStorage());
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((storage) => storage.getItem(`answerkey/${key}`)),
    put: (key, text) => attempt((storage) => storage.setItem(`answerkey/${key}`, text) ?? true), // true if saved
    remove: (key) => attempt((storage) => storage.removeItem(`answerkey/${key}`)),
  };
}

let database;

async function transact(mode, action) {
  try {
    database ??= new Promise((resolve, reject) => {
      const openRequest = indexedDB.open("answerkey");
      openRequest.onupgradeneeded = () => openRequest.result.createObjectStore("files");
      openRequest.onsuccess = () => resolve(openRequest.result);
      openRequest.onerror = reject;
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
