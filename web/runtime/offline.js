let registration;

/** Has the service worker store the whole site. Where it is blocked, the page simply needs a connection. */
export async function keepForOffline() {
  try {
    registration ??= navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url));
    await registration;
  } catch (error) {
    console.info("This page will not work offline:", error);
  }
}
