// Has the service worker store the whole site. Where it is blocked, the page simply needs a connection.
import { keepSnapshot } from "./snapshot-store.js";

const ROOT = new URL("..", import.meta.url);

let attempt;
addEventListener("online", () => attempt?.then((isKept) => isKept || (attempt = keep())));

/** Also prepares a quick start for the next visit. */
export function keepForOffline() {
  attempt ??= keep();
}

async function keep() {
  try {
    await storeSite();
  } catch (error) {
    console.info("This page will not work offline:", error);
    return false;
  }
  document.getElementById("offline-ready").hidden = false;
  await keepSnapshot().catch((error) => console.info("The next visit will start Python afresh:", error));
  return true;
}

async function storeSite() {
  const registration = await navigator.serviceWorker.register(new URL("service-worker.js", ROOT));
  if (await isStoredBy(registration)) return;
  await registration.update();
  if (!(await isStoredBy(registration))) throw new Error("The site could not be stored");
}

async function isStoredBy({ installing, waiting, active }) {
  const worker = installing ?? waiting ?? active;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return caches.has(`fleiss ${ROOT} ${document.querySelector("meta[name=deployment]").content}`);
}
