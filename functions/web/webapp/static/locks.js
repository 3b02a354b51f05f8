// Tells each tab what the others still use, by Web Locks, which end however their tab is closed.

const releases = new Map();

/** Takes the locks with these names, and releases this tab's other locks. */
export function holdOnlyLocks(names) {
  for (const name of names) {
    if (releases.has(name)) continue;
    const untilReleased = new Promise((release) => releases.set(name, release));
    navigator.locks?.request(name, { mode: "shared" }, () => untilReleased).catch(() => {});
  }
  for (const [name, release] of releases) {
    if (names.includes(name)) continue;
    release();
    releases.delete(name);
  }
}

/** Returns the names of the locks that any tab holds, or null if the browser cannot tell. */
export async function locksOfAllTabs() {
  await new Promise((resolve) => setTimeout(resolve)); // a release takes effect only after this task
  const locks = await navigator.locks?.query().catch(() => null);
  return locks ? [...locks.held, ...locks.pending].map(({ name }) => name) : null;
}
