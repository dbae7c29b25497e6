// What the browser keeps. Drafts and settings are small and must be written at once, so they are in
// localStorage. Earlier versions and opened files are large, and are in IndexedDB.

const PREFIX = "motjuste.";

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Whether it worked. An undefined value removes the key. */
export function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => stored(key.slice(PREFIX.length))).filter(Boolean);
  } catch {
    return [];
  }
}

/** `listener` is called when another tab writes a key. */
export function onStored(listener) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open("motjuste", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("large");
  return settled(request);
})();
database.catch(() => {}); // whoever uses it is told

export async function shelved(key) {
  return settled((await database).transaction("large").objectStore("large").get(key));
}

/** Replace a large value by a function of it, in one transaction. Undefined removes it. */
export async function shelve(key, update) {
  const transaction = (await database).transaction("large", "readwrite");
  const shelf = transaction.objectStore("large");
  shelf.get(key).onsuccess = ({ target }) => {
    const value = update(target.result);
    if (value === undefined) shelf.delete(key);
    else shelf.put(value, key);
  };
  return settled(transaction);
}
