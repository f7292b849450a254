// Speaks up when the page's own script cannot: in an old browser, from file://, or when the page or that script
// did not arrive whole. The build puts it into the head itself, so that it is there before anything can be cut.
{
  const PATIENCE_MS = 5000;
  const TYPED = "fleiss-typed";
  const { cut, retry } = document.currentScript.dataset;
  const byId = (id) => document.getElementById(id);
  const deploymentOf = (page) => page.querySelector("meta[name=deployment]")?.content;
  // These two came last of what the page needs: see tools/browsers.py.
  const isOld = () => !("isWellFormed" in String.prototype && CSS.supports("selector(:has(a))"));
  let isRunning = false;
  let spareBody;

  // A connection that is cut need not raise any event. If the page was merely slow, the notice goes again.
  const stalled = setTimeout(offerReload, PATIENCE_MS);
  document.addEventListener("readystatechange", start, { once: true });

  function start() {
    clearTimeout(stalled);
    if (!byId("page-end")) return offerReload();
    for (const added of [byId("page-cut"), spareBody]) added?.remove();
    if (location.protocol === "file:") return explain("file-notice");
    if (isOld()) return explain("old-browser");
    restoreTyped();
    byId("retry").addEventListener("click", () => followDeployment().catch(() => {}));
    return expectScript(document.querySelector("script[type=module]").src);
  }

  function explain(id) {
    byId(id).hidden = false;
    for (const vaguer of ["loading", "failure"]) byId(vaguer).style.display = "none";
  }

  function expectScript(address) {
    import(address).then(
      () => (isRunning = true),
      () => {
        byId("loading").hidden = true;
        byId("failure").hidden = false;
        byId("failure").firstElementChild.textContent = JSON.parse(byId("page-data").textContent).words.start;
        // A new address, because the browser remembers the failure.
        byId("retry").addEventListener("click", () => expectScript(`${address}?`), { once: true });
      },
    );
  }

  function offerReload() {
    if (byId("page-cut")) return;
    const notice = Object.assign(document.createElement("p"), { id: "page-cut", className: "fault" });
    const button = Object.assign(document.createElement("button"), { textContent: retry, onclick: reload });
    notice.setAttribute("role", "alert");
    notice.append(cut, " ", button);
    document.body ??= spareBody = document.createElement("body");
    document.body.prepend(notice);
  }

  /** A cached page may name files that the host has since replaced. Only the new page can get past that. */
  async function followDeployment() {
    const newest = await (await fetch(location.href, { cache: "reload" })).text();
    const deployment = deploymentOf(new DOMParser().parseFromString(newest, "text/html"));
    if (deployment && deployment !== deploymentOf(document)) reload();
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
