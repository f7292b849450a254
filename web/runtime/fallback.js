// Speaks up when the page's own script cannot. It is a classic script, since no module loads from file://.
const byId = (id) => document.getElementById(id);

function expectScript(address) {
  import(address).catch(() => {
    byId("loading").hidden = true;
    byId("failure").hidden = false;
    byId("failure").firstElementChild.textContent = JSON.parse(byId("page-data").textContent).words.start;
    // Not a reload, which would empty the box. A new address, because the browser remembers the failure.
    byId("retry").addEventListener("click", () => expectScript(`${address}?`), { once: true });
  });
}

if (location.protocol === "file:") byId("file-notice").hidden = false;
else expectScript(document.querySelector("script[type=module]").src);
