// Brings a region up to date with new HTML. What has not changed stays, with its focus, scrolling and open lists.
const shown = new WeakMap();

export function fill(region, html) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const name = focused && identity(focused);
  const isTyping = focused?.matches("input:not([type=checkbox])") && focused.value !== focused.defaultValue;
  const typed = isTyping ? focused.value : undefined;
  if (shown.get(region) !== html) {
    shown.set(region, html);
    patchChildren(region, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  }
  for (const control of region.querySelectorAll("select, input")) showDefault(control);
  if (focused) refocus(region, name, typed);
}

const identity = (node) => node.id || node.dataset?.path || node.getAttribute?.("aria-label") || "";

function patchChildren(parent, model) {
  const [present, wanted] = [[...parent.childNodes], [...model.childNodes]];
  for (const [place, node] of wanted.entries()) {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) continue;
    else if (old instanceof HTMLElement && old.tagName === node.tagName && identity(old) === identity(node)) patch(old, node);
    else old.replaceWith(node);
  }
  for (const old of present.slice(wanted.length)) old.remove();
}

function patch(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== "open") element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  patchChildren(element, model);
}

/** Once the user has touched a control, its attributes no longer move it. */
function showDefault(control) {
  if (control.options) {
    const place = Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
    if (control.selectedIndex !== place) control.selectedIndex = place;
  } else if (control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else if (control !== document.activeElement) {
    control.value = control.defaultValue;
  }
}

function refocus(region, name, typed) {
  const active = document.activeElement;
  if (region.contains(active) && identity(active) === name && !active.disabled) return;
  const controls = [...region.querySelectorAll("button:enabled, select, input, [tabindex]")];
  const same = name && controls.find((control) => identity(control) === name);
  if (same && typed !== undefined) same.value = typed;
  if (!same) region.tabIndex = -1;
  (same || region).focus({ preventScroll: true });
}
