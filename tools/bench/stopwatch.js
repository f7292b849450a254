// Runs before the page's own scripts, and notes when things happen, in seconds since navigation.
{
  const now = () => performance.now() / 1000;
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  /** When a change of the page next leaves an element that matches `selector`. */
  const next = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(painted().then(now));
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });

  const stopwatch = {
    next,
    longestFreeze: 0,
    /** Resolves when a snapshot of Python is in the cache. */
    async stored() {
      for (const start = now(); now() < start + 60; await new Promise((resolve) => setTimeout(resolve, 100))) {
        const name = (await caches.keys()).find((key) => key.startsWith("fleiss-python"));
        if (name && (await (await caches.open(name)).keys()).length) return;
      }
      throw new Error("No snapshot was stored");
    },
    /** Times each selector's appearance from the next event of this type, into `lap`. */
    arm(type, selectors) {
      stopwatch.lap = new Promise((resolve) => {
        const time = ({ timeStamp }) => {
          stopwatch.longestFreeze = 0;
          resolve(Promise.all(selectors.map(async (selector) => (await next(selector)) - timeStamp / 1000)));
        };
        addEventListener(type, time, { capture: true, once: true });
      });
    },
  };
  new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) {
      stopwatch.longestFreeze = Math.max(stopwatch.longestFreeze, task.duration / 1000);
    }
  }).observe({ type: "longtask" });
  globalThis.stopwatch = stopwatch;
}
