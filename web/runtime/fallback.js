// Speaks up when the page's own script cannot: in an old browser, from file://, or when the page or that script
// did not arrive whole. The build puts it into the head itself, so that it is there before anything can be cut.
{
  const PATIENCE_MS = 5000;
  const TYPED = "fleiss-typed";
  const { cut, retry } = document.currentScript.dataset;
  const byId = (id) => document.getElementById(id);
  const deploymentOf = (page) => page.querySelector("meta[name=deployment]")?.content;
  const scripts = () => Array.from(document.querySelectorAll("script[type=module]"), ({ src }) => src);
  // These two came last of what the page needs: see tools/browsers.py.
  const isOld = () => !("isWellFormed" in String.prototype && CSS.supports("selector(:has(a))"));
  let isRunning = false;

  // A connection that is cut need not raise any event. If the page was merely slow, the notice goes again.
  const stalled = setTimeout(offerReload, PATIENCE_MS);
  document.addEventListener("readystatechange", start, { once: true });

  function start() {
    clearTimeout(stalled);
    if (!byId("page-end")) return offerReload();
    byId("page-cut")?.remove();
    if (location.protocol === "file:") return explain("file-notice");
    if (isOld()) return explain("old-browser");
    restoreTyped();
    byId("retry").addEventListener("click", () => retryPage().catch(() => {}));
    return import(scripts().pop()).then(() => (isRunning = true), offerRetry);
  }

  function explain(id) {
    byId(id).hidden = false;
    for (const vaguer of ["loading", "failure"]) byId(vaguer).style.display = "none";
  }

  function offerRetry() {
    byId("loading").hidden = true;
    byId("failure").hidden = false;
    byId("failure").firstElementChild.textContent = JSON.parse(byId("page-data").textContent).words.start;
  }

  function offerReload() {
    if (byId("page-cut")) return;
    const notice = Object.assign(document.createElement("p"), { id: "page-cut", className: "fault" });
    const button = Object.assign(document.createElement("button"), { textContent: retry, onclick: reload });
    notice.setAttribute("role", "alert");
    notice.append(cut, " ", button);
    // Nothing is painted until the parser has met a body, so it is given a new, empty page.
    if (!document.body) {
      document.open();
      document.close();
    }
    document.body.prepend(notice);
  }

  /** The cache may hold a damaged script, or a page that names files which the host has since replaced. */
  async function retryPage() {
    const afresh = async (address) => (await fetch(address, { cache: "reload" })).text();
    const [page] = await Promise.all([location.href, ...scripts()].map(afresh));
    const deployment = deploymentOf(new DOMParser().parseFromString(page, "text/html"));
    if (deployment && (!isRunning || deployment !== deploymentOf(document))) reload();
  }

  /** The page's script keeps the table by itself, if it runs. */
  function reload() {
    try {
      if (!isRunning && byId("data")?.value) sessionStorage.setItem(TYPED, byId("data").value);
    } catch {
      return open(location.href); // leaves the table where it is
    }
    return location.reload();
  }

  function restoreTyped() {
    try {
      byId("data").value ||= sessionStorage.getItem(TYPED) ?? "";
      sessionStorage.removeItem(TYPED);
    } catch {
      // Storage is blocked, so nothing was kept.
    }
  }
}
